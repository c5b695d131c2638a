english_name: Swedish
script: latin
commonest_words: och att det som en på är av för inte jag han till

division_words:
  part: del

page_words: sid.

after_suspended_hyphen: och eller
accented_letters: åäö

negations: >
  inte ej icke ingen inget inga intet ingenting ingenstans ingalunda aldrig varken utan knappast
  knappt sällan nej
forward_negations: utan varken
affirming_phrases: [inte bara]
words_within_negation: en ett så alls särskilt mycket längre alltid att sant riktigt
negating_determiners: ingen inget inga
clause_joiners: och men eller när
negating_prefixes: o icke
negating_suffixes: lös
hyphenated_negations: icke
pronouns: jag mig du dig han honom hon henne vi oss ni de dem hans hennes deras det den
determiners: en ett den det de
multiplying_numbers: hundra tusen miljon miljoner
distinct_letters: å ä ö
abbreviations: hr dr prof kap
