number_words: >
  ein/eins/erst zwei drei/dritt vier fünf sechs sieben/sieb acht neun zehn elf/eilf zwölf dreizehn
  vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig/dreissig vierzig fünfzig
  sechzig siebzig achtzig neunzig hundert
number_endings: e es er te tes ter ste stes ster
number_joiners: und
last_words: letztes letzter letzte
ambiguous_number_words: ein
label_articles: der das die
division_words:
  part: teil theil band abteilung
  book: buch
  chapter: kapitel capitel
  canto: gesang
  act: akt aufzug
  article: artikel
  piece: brief vorlesung abschnitt
  scene: szene auftritt
matter_titles:
  contents: inhalt|inhaltsverzeichnis
  notes: anmerkungen|fußnoten|fussnoten
  title-page: titel|titelseite
  cast: personen
  colophon: impressum
  index: register
  bibliography: literatur(?:verzeichnis)?
  back: glossar
matter_keywords:
  prologue: prolog|vorspiel|nachspiel
  epilogue: epilog
  introduction: vorwort|vorrede|vorbemerkung|einleitung
  front: widmung
  appendix: anhang
  afterword: nachwort
  back: danksagung
title_links: zur zum des
byline_words: von
