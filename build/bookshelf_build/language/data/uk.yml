english_name: Ukrainian
script: cyrillic
commonest_words: і в не на що він з я як це але його та до

division_words:
  part: частина
  chapter: розділ
matter_titles:
  contents: зміст
  notes: примітки
matter_keywords:
  introduction: передмова
  appendix: додаток

negations: >
  не ні ані нема немає без ніколи нічого ніщо нічим ніхто нікого нікому ніким ніяк ніде нікуди
  навряд ледве годі
negation_pattern: '\b(?:ніяк|жод[не])\w+'
forward_negations: не ні ані без
clause_joiners: і й та а але або
negating_prefixes: не без
pronouns: я мене ти тебе він його йому вона її їй воно ми нас ви вас вони їх їм це
words_within_negation: є був була було дуже
