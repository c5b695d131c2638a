
negations: no nunca jamás nada nadie ni ningún ninguno ninguna ningunos ningunas sin tampoco apenas
forward_negations: no ni sin
affirming_phrases: [sin duda, sin embargo, no solo, no obstante]
words_within_negation: >
  un una el la los las lo le les se me te nos muy tan es era fue ha había que creo pienso verdad
  porque son fueron está estaba hay
negating_determiners: ningún ninguna
clause_joiners: y pero o sino porque cuando
negating_prefixes: in im des anti
pronouns: >
  yo mí tú ti él ella ello ellos ellas nosotros vosotros usted ustedes le les su sus esto eso
determiners: el la los las un una su sus este esta al del
editorial_remarks: [énfasis añadido, énfasis mío, la cursiva es mía]
multiplying_numbers: cien ciento cientos mil miles millón millones
abbreviations: sr sra srta sres dr dra ud uds vd pág cap
distinct_letters: ñ
spelling_pairs: mexic/mejic obscur/oscur substanci/sustanci septiembre/setiembre
