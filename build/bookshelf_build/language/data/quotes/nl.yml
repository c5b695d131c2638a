
negations: >
  niet niets niks nooit nimmer niemand nergens geen geene geenszins zonder noch nauwelijks amper
  zelden nee neen tenzij evenmin
forward_negations: zonder noch tenzij
affirming_phrases: [niet alleen]
words_within_negation: een de het zo erg heel meer altijd te dat waar echt bijzonder
negating_determiners: geen
clause_joiners: en maar of want omdat als
negating_prefixes: on niet
negating_suffixes: loos loze
hyphenated_negations: niet
pronouns: ik mij me jij je jou hij hem zij ze haar wij we ons hen hun dit
determiners: de het een zijn haar hun
multiplying_numbers: honderd duizend miljoen
abbreviations: dhr mevr mr dr prof blz bijv
