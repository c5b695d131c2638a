number_words: >
  primeir dois/segund três/terceir quatro/quart cinco/quint seis/sext sete/sétim oito/oitav nove/non
  dez/décim
number_endings: o a
division_words:
  part: parte
  book: livro
  chapter: capítulo
  act: ato
  article: artigo
  scene: cena
matter_titles:
  contents: sumário
  cast: personagens
matter_keywords:
  introduction: prefácio|introdução
  appendix: apêndice
