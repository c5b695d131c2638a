division_words:
  part: חלק
  chapter: פרק
