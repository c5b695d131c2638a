
negations: >
  non ne nec neque neve neu haud nihil nil nihilo nemo neminem nemini nullus nulla nullum nulli
  nullo nullam nullae nullius nullis nullos nullas numquam nunquam nusquam nondum nequaquam minime
  sine nisi ni vix noli nolite nolo
negation_pattern: '\b(?:nesci|nequ[ei]|nol[aeiu])\w*'
forward_negations: ne nec neque neve neu sine nisi ni
clause_joiners: et sed aut
pronouns: ego tu nos vos is ea id eum eam eius ei ille illa illud
