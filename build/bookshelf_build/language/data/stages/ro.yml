division_words:
  chapter: capitolul
