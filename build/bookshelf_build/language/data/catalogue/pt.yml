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
