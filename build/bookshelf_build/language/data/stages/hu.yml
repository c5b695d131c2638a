division_words:
  chapter: fejezet
