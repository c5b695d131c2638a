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

page_words: seite s.
quotation_style_words: zitat blockzitat

words_before_page_count: von
figure_caption_words: abbildung abb. bild grafik
table_caption_words: tabelle
index_words: 'register\b'
volume_words: band bd jahrgang jg
issue_words: heft nr

after_suspended_hyphen: und oder bzw sowie
perhaps_after_suspended_hyphen: bis als wie noch
endings_that_are_no_word: ung lich keit
words_that_need_a_noun: eines einem
words_that_start_no_noun: ein eine einen einem eines des dass daß wird
accented_letters: äöüß

negations: >
  nicht nichts nie niemals niemand niemandem niemanden niemandes nirgends nirgendwo nirgendwohin
  nimmer nimmermehr kein keine keinem keinen keiner keines keins keinerlei keineswegs keinesfalls
  mitnichten weder ohne kaum selten schwerlich nein
forward_negations: ohne weder
affirming_phrases: [nicht nur, ohne zweifel, nichts als]
words_within_negation: >
  ein eine einen einem einer der die das den dem so sehr ganz mehr immer einmal zu ist war besonders
  wirklich weil
negating_determiners: kein keine keiner
clause_joiners: und aber oder sondern denn weil wenn als
negating_prefixes: un nicht miss
negating_suffixes: los lose losen loser loses
hyphenated_negations: nicht
pronouns: >
  ich mich mir du dich dir er ihn ihm sie ihr ihnen es wir uns euch sein seine seinen seinem seiner
  ihre ihren ihrem ihrer dieser diese dies
determiners: der die das den dem des ein eine einen einem sein seine ihr ihre
editorial_remarks: [Hervorhebung von mir, Hervorhebung im Original, Herv. d. Verf.]
multiplying_numbers: hundert tausend million millionen milliarden dutzend
abbreviations: dr prof hr fr frl st nr bzw vgl usw ca bd z
distinct_letters: ä ö ü
letter_spellings:
  "ä": "ae"
  "ö": "oe"
  "ü": "ue"
spelling_pairs: >
  thur/tur theil/teil thier/tier thal/tal that/tat thun/tun thran/tran noth/not muth/mut werth/wert
  giebt/gibt photo/foto phantas/fantas
elisions:
  "(?<=\\w)'s\\b": [" es"]
  "(?<=\\w\\w)'(?!\\w)": ["e"]
  "(?<=\\w)'(?=\\w\\w)": ["i", "e"]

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

question_words: wann warum weshalb welche welcher welches wem wen wer wie wieso wo woher wohin
small_words: >
  aber als am an auch auf aus bei das dass dem den der des die du ein eine einem einen einer er es
  für hat hatte ich ihr im in ist mit nach nicht oder sein seine sich sie sind über um und von war
  was wird wurde zu zum zur
overview_questions:
  - worum geht es in (.+)
  - wovon handelt (.+)
this_book: [es, diesem buch, dieses buch, dem buch, das buch]
