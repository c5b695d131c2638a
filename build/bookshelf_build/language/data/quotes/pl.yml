
negations: >
  nie ani ni bez beze nigdy nic niczego niczym niczemu nikt nikogo nikomu nikim nigdzie nijak żaden
  bynajmniej ledwo ledwie rzadko niepodobna
negation_pattern: '\bzadn\w+|\bnie(?!bo|bi|dziel|dzwiedz|mi?ec|wiast)\w{4,}'
forward_negations: ani ni bez beze
clause_joiners: i a ale lub lecz
negating_prefixes: nie bez
pronouns: ja ty on ona ono my wy oni one go jego mu jemu ją jej ich im niego nią nich
distinct_letters: ą ć ę ł ń ó ś ź ż
abbreviations: dr prof ks św np tzw ul
words_within_negation: jest był była było bardzo zbyt
negating_determiners: żaden żadna
