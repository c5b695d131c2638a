english_name: Italian
script: latin
commonest_words: il la di che e non per un una del della è si con gli
articles: il lo la i gli le un uno una l' un'
title_joining_words: e o di del della dei
unknown_values: [sconosciuto]
name_particles: di da del della
byline_words: [di]
credit_words:
  translator: [tradotto, tradotta]
credit_prepositions: da
role_labels:
  translator: [traduzione di, traduttore]
  editor: [a cura di]

number_words: >
  uno/prim due/second tre/terz quattro/quart cinque/quint sei/sest sette/settim otto/ottav
  nove/nono/nona dieci/decim undici/undicesim dodici/dodicesim tredici/tredicesim quattordicesim
  quindicesim sedicesim diciassettesim diciottesim diciannovesim ventesim trentesim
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

page_words: pagina pag.
quotation_style_words: citazione

one_letter_words: a e è i o
words_before_page_count: di
figure_caption_words: figura
table_caption_words: tabella

negations: >
  non no mai niente nulla nessuno nessuna nessun senza neanche nemmeno neppure né mica giammai niuno
  niuna
negation_lookalikes: ne
forward_negations: non né senza
affirming_phrases: [senza dubbio, non solo]
words_within_negation: >
  un una uno il lo la le gli l si mi ti ci è era ha molto più così che credo penso vero sono fu
  aveva
negating_determiners: nessun nessuna nessuno
clause_joiners: e ma o perché quando
negating_prefixes: in im dis anti
pronouns: io me tu te egli ella lui lei esso essa essi esse noi voi loro suo sua suoi sue ciò
determiners: il lo la i gli le l un una uno
editorial_remarks: [corsivo mio, corsivo nostro]
multiplying_numbers: cento mille mila milione milioni miliardi
abbreviations: sig dott prof avv ing pag cap
elided_words: l d un all dell nell sull dall quell quest c

question_words: perché quale quali quanto
small_words: >
  a al che chi come con cosa da del della di dove e è gli ha i il in l la le lo non per quando si
  sono su un una
overview_questions:
  - di (?:che cosa|cosa|che) (?:parla|tratta) (.+)
this_book: [questo libro, il libro]
