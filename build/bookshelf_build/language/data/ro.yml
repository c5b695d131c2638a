english_name: Romanian
script: latin
commonest_words: și şi de în la cu nu să că pe un din o mai

division_words:
  chapter: capitolul

negations: >
  nu nici niciodată nimic nimeni nimănui nicăieri niciun nicio niciunul niciuna nicidecum fără deloc
  ba abia
negation_pattern: '\bn\b|\bne\w+(?:nd|[aiu]t[aei]?)\b'
forward_negations: nu n nici fără
pronouns: eu tu el ea noi voi ei ele lui lor
determiners: un o
