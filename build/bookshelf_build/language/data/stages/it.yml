number_words: >
  uno/prim due/second tre/terz quattro/quart cinque/quint sei/sest sette/settim otto/ottav nove/non
  dieci/decim undici/undicesim dodici/dodicesim tredici/tredicesim quattordicesim quindicesim
  sedicesim diciassettesim diciottesim diciannovesim ventesim trentesim
number_endings: o a
last_words: ultimo
label_articles: il la
division_words:
  part: parte
  book: libro
  chapter: capitolo
  canto: canto
  act: atto
  article: articolo
  piece: lettera
  scene: scena
matter_titles:
  contents: indice|sommario
  cast: personaggi
  bibliography: bibliografia
matter_keywords:
  prologue: prologo
  epilogue: epilogo
  introduction: prefazione|introduzione
