number_words: >
  pierwsz drug/drugi trzeci czwart piąt szóst siódm ósm dziewiąt dziesiąt jedenast dwunast
number_endings: y a
division_words:
  part: część tom
  book: księga
  chapter: rozdział
  canto: pieśń
  article: artykuł
matter_titles:
  contents: spis treści
  notes: przypisy
  cast: osoby
matter_keywords:
  introduction: przedmowa|wstęp
  appendix: dodatek
  afterword: posłowie
note_signatures: ['przypis (?:edytorski|tłumacza)']
