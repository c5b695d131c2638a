division_words:
  chapter: bab
