division_words:
  part: osa
  chapter: luku
