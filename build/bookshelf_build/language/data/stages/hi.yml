division_words:
  part: भाग
  chapter: अध्याय
