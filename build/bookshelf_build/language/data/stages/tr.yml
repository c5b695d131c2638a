division_words:
  part: kısım
  chapter: bölüm
