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
  part: parte tomo volumen
  book: libro
  chapter: capítulo capitulo cap.
  act: acto jornada
  article: artículo
  psalm: salmo
  piece: carta tratado título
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
scripture_title_words: el la los de del libro evangelio según san santo epístola pablo a apóstoles
scripture_books:
  Genesis: Génesis
  Exodus: Éxodo
  Leviticus: Levítico
  Numbers: Números
  Deuteronomy: Deuteronomio
  Joshua: Josué
  Judges: Jueces
  Ruth: Rut
  N Kings: Reyes
  N Chronicles: Crónicas
  Nehemiah: Nehemías
  Esther: Ester
  Psalms: Salmos, Salmo
  Proverbs: Proverbios
  Ecclesiastes: Eclesiastés
  Song of Solomon: Cantares
  Isaiah: Isaías
  Jeremiah: Jeremías
  Lamentations: Lamentaciones
  Ezekiel: Ezequiel
  Hosea: Oseas
  Amos: Amós
  Obadiah: Abdías
  Jonah: Jonás
  Micah: Miqueas
  Nahum: Nahúm
  Zephaniah: Sofonías
  Haggai: Hageo
  Zechariah: Zacarías
  Malachi: Malaquías
  Matthew: Mateo
  Mark: Marcos
  Luke: Lucas
  John: Juan
  Acts: Hechos
  Romans: Romanos
  N Corinthians: Corintios
  Galatians: Gálatas
  Ephesians: Efesios
  Philippians: Filipenses
  Colossians: Colosenses
  N Thessalonians: Tesalonicenses
  N Timothy: Timoteo
  Titus: Tito
  Philemon: Filemón
  Hebrews: Hebreos
  James: Santiago
  N Peter: Pedro
  N John: Juan
  Revelation: Apocalipsis
speaker_prefixes: sr sra srta
speaker_joiners: y de del
not_speakers: sí telón ejemplo nota
collective_speakers: todos
other_hands:
  translator: traductor traductora
note_signatures: ['n(?:\.|ota) del [te]\w*']
own_signatures: autor
