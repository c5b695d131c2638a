english_name: Norwegian
script: latin
commonest_words: og å det som en på er av ikke jeg han til hadde seg

division_words:
  chapter: kapittel

after_suspended_hyphen: og eller
accented_letters: æøå

negations: >
  ikke ikkje ei ingen inga intet inkje ingenting ingensteds aldri aldrig hverken verken korkje uten
  utan uden neppe knapt sjelden nei
forward_negations: uten utan uden hverken verken korkje ei
words_within_negation: en et så særlig lenger alltid at sant
negating_determiners: ingen intet
clause_joiners: og men eller når
negating_prefixes: u ikke
hyphenated_negations: ikke
pronouns: jeg eg meg du deg han ham hun ho henne vi oss de dei dem hans hennes deres det den
determiners: en et den det de
multiplying_numbers: hundre tusen million millioner
distinct_letters: å ø
letter_spellings:
  "å": "aa"
  "ø": "oe"
abbreviations: hr dr prof kap
