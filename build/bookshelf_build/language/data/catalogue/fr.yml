english_name: French
script: latin
commonest_words: le la les de des et est que une dans il pas qui je
articles: le la les un une l'
title_joining_words: et ou de du des d à au aux en sur
opening_headings: [table des matières, préface]
unknown_values: [inconnu, inconnue, inconnu(e)]
placeholder_titles: [sans titre]
placeholder_authors: [utilisateur]
unnamed_authors: [anonyme, collectif]
name_particles: de du des la le
honorifics: pr comte vicomte marquis madame mme
generation_suffixes: père fils
organisation_words: université société éditions
name_conjunctions: et
byline_words: [par]
credit_words:
  translator: [traduit, traduite, traduits, traduction]
  editor: [édition établie, texte établi]
  illustrator: [illustré, illustrations, dessins]
credit_prepositions: par
role_labels:
  translator: [traducteur, traductrice, traduction de]
  illustrator: [illustrations de]
edition_words: édition
