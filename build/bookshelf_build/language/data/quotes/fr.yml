
negations: >
  ne pas non jamais rien ni sans aucun aucune aucuns aucunes aucunement nul nulle nullement guère
  rarement
negation_pattern: '\bn(?='')|\b(?:point|personne)\b|\ba peine\b'
negation_lookalikes:
  [né, le point, un point, ce point, au point, du point, la personne, une personne, cette personne,
   un pas]
forward_negations: ne n ni sans
affirming_phrases: [sans doute, non seulement]
words_within_negation: >
  un une le la les l de d du des si très trop tout encore toujours plus été être que qu crois pense
  vrai vraiment parce est était a avait y en se s me m lui
negating_determiners: aucun aucune nul nulle
clause_joiners: et mais ou car quand si
negating_prefixes: non in im ir il dé dés mé mal anti
hyphenated_negations: non anti
pronouns: >
  je j me moi tu te toi il elle lui nous vous ils elles eux leur leurs son sa ses cela ça celui
  celle ceux
determiners: le la les l un une des son sa ses ce cet cette ces
editorial_remarks: [je souligne, nous soulignons, c’est moi qui souligne, c’est nous qui soulignons]
multiplying_numbers: cent cents mille million millions milliard milliards
abbreviations: mm mme mmes mlle mgr dr st ste cf vol chap
elided_words: n l d qu j s c m t jusqu lorsqu puisqu
spelling_pairs: clef/cle nenuphar/nenufar oignon/ognon
