division_words:
  chapter: poglavlje
