english_name: Indonesian
script: latin
commonest_words: yang dan di itu dengan tidak ini untuk dari

division_words:
  chapter: bab

negations: tidak tak tiada bukan belum jangan tanpa nggak enggak mustahil jarang
negation_pattern: '\b(?:tidak|bukan|belum|jangan|tiada)(?:lah|kah|nya)\b'
forward_negations: tidak tak tiada bukan belum jangan tanpa
pronouns: saya aku kamu engkau ia dia beliau kami kita mereka
