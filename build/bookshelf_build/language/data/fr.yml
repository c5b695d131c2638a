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
  Ezra: Esdras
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

one_letter_words: a à y
words_before_page_count: sur de
figure_caption_words: graphique schéma
table_caption_words: tableau

perhaps_after_suspended_hyphen: et ou
endings_that_are_no_word: tion tions sion ment ments
words_that_need_a_noun: du aux au cette
words_that_start_no_noun: le la les des du et qui que dans il elle une au aux
accented_letters: éèà

negations: >
  ne pas non jamais rien ni sans aucun aucune aucuns aucunes aucunement nul nulle nullement guère
  rarement
negation_pattern: '\bn(?='')|\b(?:point|personne)\b|\ba peine\b'
negation_lookalikes:
  [né, le point, un point, ce point, au point, du point, la personne, une personne, cette personne,
   un pas]
forward_negations: ne n ni sans
affirming_phrases: [sans doute, non seulement]
words_within_negation: >
  un une le la les l de d du des si très trop tout encore toujours plus été être que qu crois pense
  vrai vraiment parce est était a avait y en se s me m lui
negating_determiners: aucun aucune nul nulle
clause_joiners: et mais ou car quand si
negating_prefixes: non in im ir il dé dés mé mal anti
hyphenated_negations: non anti
pronouns: >
  je j me moi tu te toi il elle lui nous vous ils elles eux leur leurs son sa ses cela ça celui
  celle ceux
determiners: le la les l un une des son sa ses ce cet cette ces
editorial_remarks: [je souligne, nous soulignons, c’est moi qui souligne, c’est nous qui soulignons]
multiplying_numbers: cent cents mille million millions milliard milliards
abbreviations: mm mme mmes mlle mgr dr st ste cf vol chap
elided_words: n l d qu j s c m t jusqu lorsqu puisqu
spelling_pairs: clef/cle nenuphar/nenufar oignon/ognon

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

question_words: combien pourquoi quand quel quelle quelles quels qui quoi
small_words: >
  à a au aux avec c ce ces cette comment d dans de des du elle en est et il ils j je l la le les
  leur lui n ne on ou par pas pour qu que s sa se ses son sont sur t un une y
overview_questions:
  - de quoi (?:parle|traite) (.+)
  - resume de (.+)
this_book: [ce livre, le livre, ce roman]
