number_words: >
  un/premier/première deux/second trois quatr cinq/cinqu six sept huit neuf/neuv dix onz douz treiz
  quatorz quinz seiz - - - vingt trent quarant cinquant soixant - - - cent
number_endings: e ième ieme
number_joiners: et
ordinal_suffixes: er re e
last_words: dernier
ambiguous_number_words: un une
label_articles: la le
division_words:
  part: partie tome
  book: livre
  chapter: chapitre
  canto: chant
  act: acte
  article: article
  psalm: psaume
  piece: lettre leçon titre méditation
  scene: scène
matter_titles:
  contents: table des matières|table|sommaire
  notes-on: 'notes sur (?:["“‘'']|l[''’]|l[ae]s? ).*'
  title-page: couverture
  cast: personnages|acteurs
  front: au lecteur
  bibliography: bibliographie
  back: glossaire
matter_keywords:
  epilogue: épilogue
  introduction: préface|avant-propos|avertissement
  front: dédicace
  appendix: appendice|annexe
  afterword: postface
  back: remerciements
title_links: de du des par
scripture_title_words: le la les l d de des du livre évangile selon saint épître paul à aux apôtres
scripture_books:
  Genesis: Genèse
  Exodus: Exode
  Leviticus: Lévitique
  Numbers: Nombres
  Deuteronomy: Deutéronome
  Joshua: Josué
  Judges: Juges
  N Kings: Rois
  N Chronicles: Chroniques
  Nehemiah: Néhémie
  Psalms: Psaumes, Psaume
  Proverbs: Proverbes
  Ecclesiastes: Ecclésiaste
  Song of Solomon: Cantique des Cantiques
  Isaiah: Ésaïe, Isaïe
  Jeremiah: Jérémie
  Ezekiel: Ézéchiel
  Hosea: Osée
  Joel: Joël
  Micah: Michée
  Zephaniah: Sophonie
  Haggai: Aggée
  Zechariah: Zacharie
  Malachi: Malachie
  Matthew: Matthieu
  Mark: Marc
  Luke: Luc
  John: Jean
  Acts: Actes
  Romans: Romains
  N Corinthians: Corinthiens
  Galatians: Galates
  Ephesians: Éphésiens
  Philippians: Philippiens
  Colossians: Colossiens
  N Thessalonians: Thessaloniciens
  N Timothy: Timothée
  Titus: Tite
  Philemon: Philémon
  Hebrews: Hébreux
  James: Jacques
  N Peter: Pierre
  N John: Jean
speaker_prefixes: m mme mlle
speaker_joiners: et de du la le
not_speakers: oui non fin rideau exemple remarque
collective_speakers: tous
other_hands:
  translator: traducteur traductrice
  editor: éditeur éditeurs
note_signatures: ['n\.? ?d\.? ?[tée]', "note (?:du traducteur|de l['’]éditeur)"]
own_signatures: auteur
