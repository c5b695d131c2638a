number_words: >
  uno/primer dos/segund tres/tercer cuatro/cuart cinco/quint seis/sext siete/séptim ocho/octav
  nueve/noven/non diez/décim once/undécim doce/duodécim trece catorce quince dieciséis diecisiete
  dieciocho diecinueve veinte/vigésim treinta/trigésim cuarenta cincuenta
number_endings: o a
number_joiners: y
last_words: último última
ambiguous_number_words: uno una
label_articles: el la
division_words:
  part: parte tomo volumen título
  book: libro
  chapter: capítulo capitulo cap.
  act: acto jornada
  article: artículo
  psalm: salmo
  piece: carta tratado
  scene: escena
matter_titles:
  contents: 'índice(?: general)?'
  notes: notas
  title-page: portada
  cast: personajes
  front: al lector
  bibliography: bibliografía
  back: glosario
matter_keywords:
  epilogue: epílogo
  introduction: prólogo|prefacio|introducción
  front: dedicatoria
  appendix: apéndice
  back: agradecimientos
title_links: de del al
byline_words: por
