english_name: Danish
script: latin
commonest_words: og at det som en på er af ikke jeg han til havde sig

after_suspended_hyphen: og eller
accented_letters: æøå

negations: >
  ikke ej ingen intet ingenting ingensinde ingenlunde intetsteds aldrig hverken uden næppe knap
  sjældent nej medmindre
forward_negations: uden hverken medmindre
words_within_negation: en et så meget længere altid at særlig sandt
negating_determiners: ingen intet
clause_joiners: og men eller når
negating_prefixes: u ikke
hyphenated_negations: ikke
pronouns: jeg mig du dig han ham hun hende vi os de dem hans hendes deres det den
determiners: en et den det de
multiplying_numbers: hundrede tusind million millioner
distinct_letters: å ø
letter_spellings:
  "å": "aa"
  "ø": "oe"
abbreviations: hr fru dr prof kap
