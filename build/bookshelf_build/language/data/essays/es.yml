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
