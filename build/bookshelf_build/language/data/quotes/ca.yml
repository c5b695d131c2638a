
negations: no mai res ningú cap ni sense tampoc gens enlloc pas
forward_negations: no ni sense
pronouns: jo tu ell ella ells elles nosaltres vosaltres
determiners: el la els les l un una
elided_words: l d s m
