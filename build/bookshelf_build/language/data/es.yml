english_name: Spanish
script: latin
commonest_words: el la los las de que y en por con una del se su no
articles: el la las los un una
title_joining_words: y o de del en
opening_headings: [índice]
unknown_values: [desconocido]
placeholder_titles: [sin título, documento]
placeholder_authors: [usuario]
unnamed_authors: [anónimo, varios]
name_particles: de del la
family_name_joiners: y
byline_words: [por]
credit_words:
  translator: [traducido, traducida, traducción]
  editor: [editado]
  illustrator: [ilustrado]
credit_prepositions: por
role_labels:
  translator: [traductor, traductora, traducción de]
  editor: [edición de]
edition_words: edición

number_words: >
  uno/primer dos/segund tres/tercer cuatro/cuart cinco/quint seis/sext siete/séptim ocho/octav
  nueve/noven/nono diez/décim once/undécim doce/duodécim trece catorce quince dieciséis diecisiete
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
  Ezra: Esdras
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

page_words: página pág. pag.
quotation_style_words: cita

one_letter_words: a e o y
words_before_page_count: de
figure_caption_words: figura gráfico
table_caption_words: tabla cuadro

endings_that_are_no_word: ción
words_that_need_a_noun: del sus
words_that_start_no_noun: el los las del en con y se una
accented_letters: áéíóñ

negations: no nunca jamás nada nadie ni ningún ninguno ninguna ningunos ningunas sin tampoco apenas
forward_negations: no ni sin
affirming_phrases: [sin duda, sin embargo, no solo, no obstante]
words_within_negation: >
  un una el la los las lo le les se me te nos muy tan es era fue ha había que creo pienso verdad
  porque son fueron está estaba hay
negating_determiners: ningún ninguna
clause_joiners: y pero o sino porque cuando
negating_prefixes: in im des anti
pronouns: >
  yo mí tú ti él ella ello ellos ellas nosotros vosotros usted ustedes le les su sus esto eso
determiners: el la los las un una su sus este esta al del
editorial_remarks: [énfasis añadido, énfasis mío, la cursiva es mía]
multiplying_numbers: cien ciento cientos mil miles millón millones
abbreviations: sr sra srta sres dr dra ud uds vd pág cap
distinct_letters: ñ
spelling_pairs: mexic/mejic obscur/oscur substanci/sustanci septiembre/setiembre

cited_units:
  page: pág págs página
ibid_words: [ibíd, ibídem]
citation_openers: [véase]
secondhand_markers: [citado en, citado por]
cited_translator_words: [traducción de]
title_small_words: de del el la los las y
never_names: como cuando ella nunca pero
irregular_saying_verbs: escribe escribió dice dijo afirma señala explica responde
sayer_introducers: [según]

question_words: cómo cuál cuáles cuándo cuánto dónde quién quiénes
small_words: >
  a al con de del el ella en era es esta este fue ha la las le lo los no o para por que se sobre son
  su sus un una y
overview_questions:
  - de que (?:se )?trata (.+)
  - resumen de (.+)
this_book: [este libro, el libro, esta novela]
