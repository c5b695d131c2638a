division_words:
  chapter: kapittel
