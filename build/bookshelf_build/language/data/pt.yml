english_name: Portuguese
script: latin
commonest_words: o os de que e não do da em um uma com para se ao
articles: o os a as um uma
title_joining_words: e ou de do da dos das em
name_particles: da dos
byline_words: [por]
credit_words:
  translator: [traduzido]
credit_prepositions: por
role_labels:
  translator: [tradução de, tradutor]

number_words: >
  primeir dois/segund três/terceir quatro/quart cinco/quint seis/sext sete/sétim oito/oitav
  nove/nono/nona dez/décim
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

page_words: página

one_letter_words: a à e é o
words_before_page_count: de
figure_caption_words: figura gráfico
table_caption_words: tabela quadro

accented_letters: ãçéá

negations: não nunca jamais nada ninguém nem nenhum nenhuma nenhuns nenhumas sem tampouco sequer
negation_lookalikes: no
forward_negations: nem sem
affirming_phrases: [sem dúvida, não só]
words_within_negation: >
  um uma o a os as se me te lhe é era foi muito tão mais que creio acho verdade são está estava há
negating_determiners: nenhum nenhuma
clause_joiners: e mas ou porque quando
negating_prefixes: in im des anti
hyphenated_negations: não anti
pronouns: >
  eu mim tu ti ele ela eles elas nós vós você vocês lhe lhes seu sua seus suas dele dela isto isso
determiners: o a os as um uma seu sua este esta
editorial_remarks: [grifo meu, grifo nosso, grifos meus, grifos nossos]
multiplying_numbers: cem cento mil milhão milhões
abbreviations: sr sra dr dra prof pág cap
spelling_pairs: >
  accao/acao accoes/acoes actual/atual actor/ator activ/ativ optim/otim direct/diret direcc/direc
  object/objet project/projet exact/exat electric/eletric baptis/batis contacto/contato
  registo/registro

question_words: onde porque qual quem
small_words: >
  a ao as com como da das de do dos e é em foi na não no o os para por quando que se um
overview_questions:
  - (?:de|do|sobre o) que (?:trata|fala|e) (.+)
this_book: [este livro, o livro]
