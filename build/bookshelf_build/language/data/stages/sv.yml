division_words:
  part: del
