cited_units:
  page: s seite seiten
  line: z zeile
  verse: vers
  chapter: kap
  volume: bd band
ibid_words: [ebd, ebda, ebenda]
citation_remarks: ['(?:meine )?Hervorhebung(?:en)?(?: von mir| im Original)?', 'a\. ?a\. ?O']
citation_openers: [siehe]
comparison_openers: [vgl]
secondhand_markers: [zit. nach, zitiert nach]
cited_translator_words: [übers. von, übersetzt von]
cited_editor_words: [hrsg. von, hg. von]
title_small_words: der des die das und von zur zum
never_names: aber als auch der das doch ein eine er es ich kein keine nicht nie sie und wenn wie wir
irregular_saying_verbs: >
  sagt sagte schreibt schrieb meint meinte bemerkt bemerkte erklärt erklärte betont betonte fragt
  fragte ruft rief antwortet behauptet
sayer_introducers: [laut]
