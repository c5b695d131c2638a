division_words:
  part: phần
  chapter: chương
