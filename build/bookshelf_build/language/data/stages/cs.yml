division_words:
  part: díl
  book: kniha
  chapter: kapitola
