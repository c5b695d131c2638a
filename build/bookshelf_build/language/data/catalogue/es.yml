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
