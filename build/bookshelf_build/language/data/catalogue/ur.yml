english_name: Urdu
script: arabic
commonest_words: کے میں کی ہے اور سے کا کو نے
