cited_units:
  verse: vers
  volume: tome
citation_remarks: [nous soulignons, je souligne]
citation_openers: [voir]
secondhand_markers: [cité par, cité dans]
cited_translator_words: [traduit par, trad. de, trad]
citation_links: dans
title_small_words: au de des du et la le les
never_names: ainsi comme elle il ils jamais mais nous pas quand
irregular_saying_verbs: écrit écrivait dit disait affirme déclare remarque explique répond souligne
sayer_introducers: [selon, d'après, d’après]
