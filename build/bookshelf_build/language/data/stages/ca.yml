division_words:
  chapter: capítol
