english_name: Catalan
script: latin
commonest_words: el la els de que i en amb per una va és les
