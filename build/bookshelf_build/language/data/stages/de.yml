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
  index: (?:sach|namens?|personen)?register|(?:stichwort|sach|symbol)verzeichnis
  bibliography: literatur(?:verzeichnis)?
  back: 'glossar|bildquellen|bildnachweis|lösungen(?: (?:der|zu) .*)?|abkürzungsverzeichnis'
matter_keywords:
  prologue: prolog|vorspiel|nachspiel
  epilogue: epilog
  introduction: vorwort|vorrede|vorbemerkung|einleitung
  front: widmung
  appendix: anhang
  afterword: nachwort
  back: danksagung
title_links: zur zum des von
scripture_title_words: das der die des buch prophet evangelium nach brief paulus an
scripture_books:
  Genesis: 1 Mose
  Exodus: 2 Mose
  Leviticus: 3 Mose
  Numbers: 4 Mose
  Deuteronomy: 5 Mose
  Joshua: Josua
  Judges: Richter
  Ruth: Rut
  N Kings: Könige
  N Chronicles: Chronik
  Ezra: Esra
  Nehemiah: Nehemia
  Esther: Ester
  Job: Hiob, Ijob
  Psalms: Psalmen
  Proverbs: Sprüche
  Ecclesiastes: Prediger
  Song of Solomon: Hohelied
  Isaiah: Jesaja
  Jeremiah: Jeremia
  Lamentations: Klagelieder
  Ezekiel: Hesekiel
  Obadiah: Obadja
  Jonah: Jona
  Micah: Micha
  Habakkuk: Habakuk
  Zephaniah: Zephanja, Zefanja
  Zechariah: Sacharja
  Malachi: Maleachi
  Matthew: Matthäus
  Mark: Markus
  Luke: Lukas
  John: Johannes
  Acts: Apostelgeschichte
  Romans: Römer
  N Corinthians: Korinther
  Galatians: Galater
  Ephesians: Epheser
  Philippians: Philipper
  Colossians: Kolosser
  N Thessalonians: Thessalonicher
  N Timothy: Timotheus
  Hebrews: Hebräer
  James: Jakobus
  N Peter: Petrus
  N John: Johannes
  Jude: Judas
  Revelation: Offenbarung
speaker_joiners: und von der
not_speakers: ja nein ende vorhang beispiel bemerkung beweis satz aufgabe lösung frage antwort
collective_speakers: alle beide
other_hands:
  translator: übersetzers übersetzerin
  editor: herausgebers herausgeberin
note_signatures: ['anm\. d(?:\.|es) (?:ü\w*|h\w*)']
own_signatures: verfasser
