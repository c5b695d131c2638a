english_name: German
script: latin
commonest_words: der die das und ist nicht ein zu den sie ich mit er
articles: der die das ein eine
title_joining_words: und oder von vom in im aus zur zum des dem den
opening_headings: [inhalt, inhaltsverzeichnis, vorwort]
unknown_values: [unbekannt]
placeholder_titles: [ohne titel, dokument, unbenannt]
placeholder_authors: [benutzer]
unnamed_authors: [anonym]
name_particles: von vom zu der
honorifics: graf gräfin freiherr
organisation_words: gmbh verlag universität gesellschaft
name_conjunctions: und
name_spellings:
  (?<=[aou])e(?=[^aeiouyv]): ''
byline_words: [von]
credit_words:
  translator: [übersetzt, übersetzung, übertragen, deutsch, aus dem]
  editor: [herausgegeben, hrsg]
  illustrator: [illustriert, illustrationen]
credit_prepositions: von
role_labels:
  translator: [übersetzer, übersetzung]
  editor: [herausgeber, hrsg, hg]
edition_words: auflage
