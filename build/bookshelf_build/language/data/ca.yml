english_name: Catalan
script: latin
commonest_words: el la els de que i en amb per una va és les

division_words:
  chapter: capítol

page_words: pàgina pàg.

negations: no mai res ningú cap ni sense tampoc gens enlloc pas
forward_negations: no ni sense
pronouns: jo tu ell ella ells elles nosaltres vosaltres
determiners: el la els les l un una
elided_words: l d s m n t
