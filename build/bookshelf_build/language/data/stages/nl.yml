number_words: een/eerste twee drie/derde vier vijf zes zeven acht/achtste negen tien elf twaalf
number_endings: de
ambiguous_number_words: een
division_words:
  part: deel
  book: boek
  chapter: hoofdstuk
  act: bedrijf
  scene: toneel tooneel
matter_titles:
  contents: inhoud
  notes: noten
matter_keywords:
  introduction: voorwoord|inleiding
  appendix: bijlage
  afterword: nawoord
