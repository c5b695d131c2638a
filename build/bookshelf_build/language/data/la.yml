english_name: Latin
script: latin
commonest_words: et in est non ad cum ut quod sed qui quae ex esse

number_words: >
  prim secund terti quart quint sext septim octav nonus/nona/nonum decim undecim duodecim
number_endings: us a um
division_words:
  book: liber
  chapter: caput
  act: actus
  scene: scaena scoena scœna

negations: >
  non ne nec neque neve neu haud nihil nil nihilo nemo neminem nemini nullus nulla nullum nulli
  nullo nullam nullae nullius nullis nullos nullas numquam nunquam nusquam nondum nequaquam minime
  sine nisi ni vix noli nolite nolo
negation_pattern: '\b(?:nesci|nequ[ei]|nol[aeiu])\w*'
forward_negations: ne nec neque neve neu sine nisi ni
clause_joiners: et sed aut
pronouns: ego tu nos vos is ea id eum eam eius ei ille illa illud
