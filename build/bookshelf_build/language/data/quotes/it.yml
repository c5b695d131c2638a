
negations: >
  non no mai niente nulla nessuno nessuna nessun senza neanche nemmeno neppure né mica giammai niuno
  niuna
negation_lookalikes: ne
forward_negations: non né senza
affirming_phrases: [senza dubbio, non solo]
words_within_negation: >
  un una uno il lo la le gli l si mi ti ci è era ha molto più così che credo penso vero sono fu
  aveva
negating_determiners: nessun nessuna nessuno
clause_joiners: e ma o perché quando
negating_prefixes: in im dis anti
pronouns: io me tu te egli ella lui lei esso essa essi esse noi voi loro suo sua suoi sue ciò
determiners: il lo la i gli le l un una uno
editorial_remarks: [corsivo mio, corsivo nostro]
multiplying_numbers: cento mille mila milione milioni miliardi
abbreviations: sig dott prof avv ing pag cap
elided_words: l d un all dell nell sull dall quell quest c
