english_name: Urdu
script: arabic
commonest_words: کے میں کی ہے اور سے کا کو نے

negations: نہیں نہ نا مت بغیر بلا ہرگز کبھی
pronouns: میں تم آپ وہ یہ ہم اس ان
