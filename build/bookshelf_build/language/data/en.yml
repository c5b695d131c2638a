# English. This file explains every key; another language's file gives the keys that it needs.

# Words after which a full stop ends no sentence.
abbreviations: mr mrs ms messrs dr st prof rev capt col gen lt sgt mt vol vols pp ch cf viz vs fig

# --- Names, titles and title pages ---

# Telling a text's language. `commonest_words` is needed where the script alone does not tell.
# `other_scripts` lists those in which the language is also written.
english_name: English
script: latin
commonest_words: the and a of to that was is with it he you for his not

# Titles. An article at the start is passed over in sorting; one with an apostrophe needs no space.
articles: the a an
# Words that join the phrases of a title, and stay in lower case there.
title_joining_words: and at by for from in of on or to with
# Words that people add to a title or leave out of it.
title_epithets: holy complete collected selected annotated illustrated unabridged version s
# Headings at the start of a book that are not its title.
opening_headings:
  [contents, table of contents, preface, foreword, introduction, prologue, abstract, dedication]
# What programs and libraries write for a value that they do not know.
unknown_values: [unknown, unknown author]
# What programs call a file that has no title. A number may follow.
placeholder_titles:
  [untitled, unnamed, no title, title, none, "null", index, cover, contents, table of contents,
   document, new document, word document, untitled document, layout, slide, book title, main]
# What programs give as the author when no person is named.
placeholder_authors:
  [author, author name, n/a, na, none, "null", default, user, admin, administrator, owner, guest]

# Names. These stand for an author, but for nobody in particular.
unnamed_authors: [anonymous, anon, various, various authors]
# Words that start a family name, and words that join its two halves (`family_name_joiners`).
name_particles: saint st mac
# Ranks and degrees before a name, and what may follow one. Only a generation tells people apart.
honorifics: mr mrs ms miss dr prof professor sir dame lord lady rev count baron earl
generation_suffixes: jr sr ii iii iv
degree_suffixes: phd md esq
# Words that show a name to be an organisation's.
organisation_words: >-
  the of for university press society institute department company sons association committee
  commission consortium council foundation project team group office agency ministry organization
  organisation developers contributors inc ltd llc
# The word between the last two names of a list.
name_conjunctions: and
# Short or foreign forms of a given name, each with the form that it is compared by.
given_name_forms:
  {will: william, bill: william, wm: william, tom: thomas, thos: thomas, jim: james, bob: robert,
   ben: benjamin, sam: samuel, chas: charles, geo: george, chris: christopher, tony: anthony,
   mike: michael, steve: stephen, dave: david, joe: joseph, dan: daniel, nick: nicholas}
# `name_spellings` maps a pattern in a lower-case, romanised name to the spelling that it is
# compared by. See ru.yml.

# Credits. What stands before the author's name on a title page.
byline_words: [by, written by, "author:", "authors:"]
# For each role, the words that start its credit, and those that end a credit before the name.
credit_words:
  translator: [translated, translation, done into english, rendered into english, englished]
  editor: [edited]
  illustrator: [illustrated, illustrations, drawings]
credit_prepositions: by
# Labels that give a role straight before a name, or in brackets after it.
role_labels:
  translator: [translator, translators, trans, tr]
  editor: [editor, editors, ed, eds]
  illustrator: [illustrator, illustrators, illus]
# Words that show a capitalised line to be no person's name.
not_in_names: the a an of in to volume vol part book edition draft
# What stands before the year of publication on a copyright page.
copyright_words: [copyright, first published, first published in]
# The word for an edition.
edition_words: edition

# --- Chapters, speakers and references ---

# The words for 1 to 20, then for 30, 40 and so on to 100. A slash parts the spellings of one
# number, a hyphen skips a number, and each spelling may take one of `number_endings`.
number_words: >
  one/first two/second three/third four five/fifth six seven eight/eighth nine/ninth ten eleven
  twelve/twelfth thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty/twentie
  thirty/thirtie forty/fortie fifty/fiftie sixty/sixtie seventy/seventie eighty/eightie
  ninety/ninetie hundred
number_endings: th
# What joins the words of one number, as in "one hundred and two".
number_joiners: and
# What may follow digits, as in "2nd".
ordinal_suffixes: st nd rd th
# What may stand for a number, as in "Chapter the Last".
last_words: last
# Words for 1 that begin ordinary titles too, as in "One Night".
ambiguous_number_words: one
# What may stand before a label or its number, as in "The Second Part" and "Book the Third".
label_articles: the

# The words that label a numbered division, by the unit that they name. A "piece" is any other
# unit that can serve as a chapter. An abbreviation ends in a full stop.
division_words:
  part: part volume vol. phase period
  book: book
  chapter: chapter chap. ch. stave
  canto: canto
  act: act
  article: article art.
  psalm: psalm
  piece: letter lecture lesson adventure story tale essay sermon discourse meditation night day fit episode sonnet title
  scene: scene
  section: section sect. sec.

# Words of a title that show a book's numbered divisions to be no chapters, each with what stands
# before such a number.
numbered_pieces: {sonnets: Sonnet, odes: No., elegies: No., epigrams: No., poems: No.}

# Whole titles that say what a division holds, as regular expressions in lower case.
matter_titles:
  contents: '(?:table of |detailed |analytical )?contents(?: of .*)?|list of (?:illustrations|figures|tables|plates|chapters)|illustrations|toc'
  notes: '(?:foot|end) ?notes?(?: .*)?|(?:explanatory |textual )?notes'
  notes-on: 'notes (?:to|on) (?:["“‘'']|(?:the )?(?:text|chapter|book|part|vol)).*'
  title-page: 'cover(?: page| image)?|(?:half[ -]?)?title(?: ?page)?|frontispiece|start'
  copyright: 'copyright(?: page| notice| information)?|imprint'
  epigraph: epigraphs?
  praise: 'praise for .*|about this (?:book|edition)'
  cast: 'dramatis person(?:ae|æ)|(?:the )?(?:cast|characters|persons)(?: (?:of|in) the \w+| of characters| represented)?'
  argument: '(?:the )?argument'
  abstract: abstract
  note: note
  front: 'front ?matter|(?:(?:the )?epistle )?to the reader|advertisement|chronology|abbreviations'
  colophon: colophon|credits|about the type
  licence: uncopyright|licen[cs]e
  index: 'index(?: of .*| to .*)?|(?:[a-z]+ and )?(?:general|subject|alphabetical|analytical|author|name|concept|function|variable|command|keyword|key|option|module|program|topic|topical|scripture|word) index'
  bibliography: '(?:selected? )?bibliography|references|works cited|further reading'
  advertisement: 'about the (?:authors?|translator|publisher)|also by .*|(?:other )?books by .*|by the same author|advertisements'
  back: 'glossary(?: of .*)?|commentary|errata|back ?matter|(?:competing|conflicts? of) interests?|authors?\W{0,2}s? (?:contributions?|details|information)|funding|additional files?|(?:data|code) availability|answers to .*exercises|solutions to .*exercises'
# The same for words that may have `title_qualifiers` before them, and more words after them.
matter_keywords:
  prologue: prologue|interlude|intermezzo|prelude
  epilogue: epilogue
  conclusion: conclusion
  introduction: 'preface|foreword|introduction|(?:prefatory|introductory|preliminary|biographical|bibliographical) (?:notes?|notice|sketch|essay|remarks)'
  front: dedication|dedicatory
  appendix: appendix|annex
  appendices: appendices|appendixes|annexes
  afterword: 'afterword|postscript|(?:transcriber|translator|editor|author|publisher)[''’]?s?[''’]? notes?'
  back: 'addendum|addenda|supplement|supplementary(?: \w+){1,2}|acknowledge?ments?'
# What may stand before such a keyword, as in "The Translator's Preface". Regular expressions.
title_qualifiers: the an? first second general original new historical critical epistle authors? translators? editors? [\w.]+['’]s
# What may follow it, as in "Preface to the Second Edition".
title_links: to by of for and one two three
# The other words in the full titles of the books of scripture.
scripture_title_words: >
  the a of to or and called otherwise commonly also book moses prophet prophecy preacher holy gospel
  according saint st s jesus christ our lord apostle apostles epistle letter general catholic paul
  divine david son brother good news from

# The books of scripture, by the name that a reference gives them, with their other names. An N
# stands for the number of a book that has one, as in "1 Timothy".
scripture_books:
  Genesis:
  Exodus:
  Leviticus:
  Numbers:
  Deuteronomy:
  Joshua: Josue
  Judges:
  Ruth:
  N Samuel:
  N Kings:
  N Chronicles: Paralipomenon
  Ezra:
  Nehemiah: Nehemias
  Esther:
  Job:
  Psalms: Psalm, Psalter
  Proverbs:
  Ecclesiastes: Qoheleth
  Song of Solomon: Song of Songs, Canticle of Canticles, Canticles, Solomon's Song
  Isaiah: Isaias
  Jeremiah: Jeremias
  Lamentations:
  Ezekiel: Ezechiel
  Daniel:
  Hosea: Osee
  Joel:
  Amos:
  Obadiah: Abdias
  Jonah: Jonas
  Micah: Micheas
  Nahum:
  Habakkuk: Habacuc
  Zephaniah: Sophonias
  Haggai: Aggeus
  Zechariah: Zacharias
  Malachi: Malachias
  N Esdras:
  Tobit: Tobias
  Judith:
  Wisdom: Wisdom of Solomon
  Sirach: Ecclesiasticus, Wisdom of Jesus
  Baruch:
  N Maccabees: Machabees
  Matthew:
  Mark:
  Luke:
  John:
  Acts:
  Romans:
  N Corinthians:
  Galatians:
  Ephesians:
  Philippians:
  Colossians:
  N Thessalonians:
  N Timothy:
  Titus:
  Philemon:
  Hebrews:
  James:
  N Peter:
  N John:
  Jude:
  Revelation: Revelations, Apocalypse
  1 Kings: 3 Kings
  2 Kings: 4 Kings
  N Nephi:
  Jacob:
  Enos:
  Jarom:
  Omni:
  Words of Mormon:
  Mosiah:
  Alma:
  Helaman:
  Mormon:
  Ether:
  Moroni:
# Their usual abbreviations.
scripture_abbreviations:
  Genesis: Gen, Gn, Ge
  Exodus: Exod, Ex, Exo
  Leviticus: Lev, Lv
  Numbers: Num, Nm, Nb
  Deuteronomy: Deut, Dt, Deu
  Joshua: Josh, Jos
  Judges: Judg, Jgs, Jdg
  Ruth: Ru, Rt
  N Samuel: Sam, Sm, Sa
  N Kings: Kgs, Ki, Kg
  N Chronicles: Chron, Chr, Ch
  Ezra: Ezr
  Nehemiah: Neh
  Esther: Esth, Est
  Job: Jb
  Psalms: Ps, Pss, Psa
  Proverbs: Prov, Prv, Pr
  Ecclesiastes: Eccles, Eccl, Ecc, Qoh
  Song of Solomon: Song, Sg, Cant
  Isaiah: Isa, Is
  Jeremiah: Jer
  Lamentations: Lam
  Ezekiel: Ezek, Ez, Eze
  Daniel: Dan, Dn
  Hosea: Hos
  Joel: Jl
  Amos: Am
  Obadiah: Obad, Ob
  Jonah: Jon
  Micah: Mic, Mi
  Nahum: Nah, Na
  Habakkuk: Hab, Hb
  Zephaniah: Zeph, Zep
  Haggai: Hag, Hg
  Zechariah: Zech, Zec
  Malachi: Mal
  N Esdras: Esd
  Tobit: Tob, Tb
  Judith: Jdt, Jth
  Wisdom: Wis, Ws, Wisd
  Sirach: Sir, Ecclus
  Baruch: Bar
  N Maccabees: Macc, Mc
  Matthew: Matt, Mt, Mat
  Mark: Mk, Mr, Mrk
  Luke: Lk, Luk
  John: Jn, Jhn
  Acts: Ac
  Romans: Rom, Rm, Ro
  N Corinthians: Cor, Co
  Galatians: Gal
  Ephesians: Eph
  Philippians: Phil, Php
  Colossians: Col
  N Thessalonians: Thess, Thes, Th
  N Timothy: Tim, Tm, Ti
  Titus: Tit, Ti
  Philemon: Philem, Phlm, Phm
  Hebrews: Heb
  James: Jas, Jm
  N Peter: Pet, Pt, Pe
  N John: Jn, Jhn
  Revelation: Rev, Rv, Apoc

# Plays. Abbreviations whose full stop does not end a speaker's name, as in "MRS. PAGE".
speaker_prefixes: mr mrs ms dr st fir sec col capt rev
# Small words inside a speaker's name.
speaker_joiners: and of the &
# Words that stand where a speaker's name would, in other kinds of book or at a play's end.
not_speakers: >
  yes no okay ok oh ah well why what yeah note notes example examples warning tip caution important
  figure fig table proof definition theorem lemma corollary proposition remark exercise exercises
  problem solution answer ans question objection reply source syntax usage returns description
  ingredients method subject date from to see syn curtain finis end time place
# Speakers whose names are never short for another's.
collective_speakers: all both
# The first words of stage directions that have neither brackets nor italics.
direction_words: enter re-enter reenter exit exeunt manet manent flourish alarum alarums sennet
# What may stand between such a word and a name, as in "Enter two Clowns".
direction_leads: a an the two three

# Words in the title of a preface or of notes that show who wrote it, and that person's role.
other_hands:
  translator: translator translators
  editor: editor editors editorial
  publisher: publisher publishers transcriber transcribers
# How such a person signs a note. Regular expressions.
note_signatures: ['eds?', 'editors?', 'tr', 'trans', 'transl', 'translators?', "(?:editor|translator|transcriber)['’]?s['’]? note"]
# How an author signs a preface without a name.
own_signatures: author authors

# --- Reading markup ---

# What stands before the number of a printed page, as in "[Pg 12]". An abbreviation has its stop.
page_words: page pages pg. p. pp.
# A word processor's paragraph style is a block quotation if its name has one of these words.
quotation_style_words: quote quotation quotations blockquote extract epigraph
# What a text file puts first inside the brackets of a caption or a side note.
typed_aside_words: Illustration Sidenote
# Alternative text that has only these words does not describe its picture.
picture_words: image img picture pic photo figure fig graphic illustration decoration decorative ornament logo icon cover inline alt blank spacer
# What may stand before the label at the start of a note, as in "Footnote 3".
note_words: footnote note

# --- Reading printed pages ---

# Words that also build longer ones with no hyphen.
solid_prefixes: con counter dis for fore inter mis non out over per pre pro sub super under with
solid_suffixes: able age ant ate ful fully hood ing less ness ship some ward wise
# Words of one letter, which a drop cap may be.
one_letter_words: a i o
# What else a folio may say, as in "3 of 90" and "3 | Page".
words_before_page_count: of
words_after_page_number: page
# Words that start a caption, before its number.
figure_caption_words: figure fig. fig chart graph diagram map plate exhibit scheme illustration photo
table_caption_words: table tab.
# Regular expressions for the word that a title of an index has.
index_words: '\bindex\b \bindexes\b \bindices\b'
# What stands before the numbers of a journal's volume and issue.
volume_words: volume vol v
issue_words: number issue no n
# How the large type on an article's first page starts when it is not the title.
article_banners:
  [journal of, international journal, the journal of, proceedings of, research article,
   original article, original research, original paper, review article, open access, "arxiv:"]

# --- Checking quality, and ask ---

# What may follow a hyphen and a space in sound text, as in "pre- and post-war".
after_suspended_hyphen: and or nor
# The same, but as likely to be the end of a broken word, as "to" is in "in- to".
perhaps_after_suspended_hyphen: to but
# A hyphen before one of these is a printer's, left over from the end of a line.
endings_that_are_no_word: >-
  tion tions sion sions ing ings ment ments ness ly ed ous ture tures ity ance ances ence ences
# What OCR makes of common words.
common_misreadings: tbe tlie tiie aud wbich whicli witli tbat tliat liave
# Common pairs of words that have lost the space between them.
commonly_joined: >-
  ofthe ofhis inthe inhis tothe tohis andthe andhis onthe onhis atthe athis forthe forhis withthe
  withhis fromthe fromhis thatthe thathis bythe byhis itwas hewas hehad tobe ofa
# Common words that have lost an fi, fl or ff.
without_ligatures: >-
  rst nally nished gure gures nger ngers fty fteen xed ower owers dierent dierence dierences erent
  erence dicult diculty culty eect eects ects eort eorts orts sucient suciently cient aair aairs
  oered satised dened denition reect reected reection signicant specic scientic
# No word of the second list follows one of the first, unless the text is out of order.
words_that_need_a_noun: the their
words_that_start_no_noun: >-
  the an of and to is was were are that with for from by as at it he she they we be has have
  had this its their but or
# Letters that every page in this language has, so that a text without them has lost them.
accented_letters: ""
# Words that are written with an apostrophe before them, which opens no quotation.
words_after_an_apostrophe: tis twas twere twill twould em til cause bout n

# --- Judging quotations ---

# Negations. A cut is confirmed only in a language that lists them, so list them all or not at all.
negations: >
  not no never nor neither none nothing cannot without hardly scarcely scarce seldom unless nobody
  nowhere barely rarely nought naught nevermore nay nowise noways lest
# Negations that are parts of words, as a regular expression. It is tried on folded words, with an
# apostrophe or a space between them, or nothing in a script that has no spaces.
negation_pattern: \w+n't\b|\bne'er\b
# Words and phrases that only look like negations: once folded, in part, or to an English reader.
negation_lookalikes: ""
# Phrases that hold a negation and yet affirm what stands beside them.
affirming_phrases: [no doubt, not only, not merely, none other, nothing but, no less, no sooner]
# Negations that bear only on what follows them, and only on what precedes them.
forward_negations: without unless nor neither lest nay scarce
backward_negations: ""
# Negations that may start a subject, as in "No man is an island".
negating_determiners: no neither none not
# Words that a negation reaches across, as in "not at all a | generous man" and "not think | it so".
words_within_negation: >
  a an the so very too quite at all in least be been being to always ever yet even really more longer
  one any much of them us you these those have had by means because for as that
  think thought believe believed suppose say said mean meant true seem seemed altogether
  i he she it we they thou ye necessarily entirely exactly
  can could shall should will would must did do does was were is are
# Words between commas that do not end a clause, as in "was not, however, | generous".
interjected_words: however indeed therefore perhaps alas surely moreover then
# Words that may start another clause with no comma before them.
clause_joiners: and but or for because when while if though although till until than as
# Affixes that reverse a word, with or without a hyphen; then words that are reversed by a bare "a".
negating_prefixes: non un anti dis il im in ir mis
negating_suffixes: less
negated_words: amoral apolitical asexual asymmetry asymmetric asymmetrical atheism atheist atypical
# The prefixes that make one word with what follows their hyphen.
hyphenated_negations: non un anti

# Pronouns that a bracket may name, and the words that may start such a name.
pronouns: >
  i me my mine we us our ours you your yours thou thee thy thine ye he him his she her hers it its
  they them their theirs himself herself itself themselves this these those
determiners: the a an his her its their my our your this that these those
# What a bracket may say without standing for anything.
editorial_remarks:
  [sic, emphasis added, emphasis mine, emphasis ours, my emphasis, our emphasis, emphasis in original,
   emphasis in the original, original emphasis, italics added, italics mine, italics ours, my italics,
   our italics, italics in original, italics in the original, emphasis, italics]
# The endings that a bracket may exchange. A language that lists none relies on its stemmer.
inflections: s es d ed ing e y ies ied th eth st est ve n en
# Words that multiply or divide the number beside them. See also `number_words`.
multiplying_numbers: hundred hundreds thousand thousands million millions billion billions dozen dozens

# National and older spellings. Each key is two spellings of a part of a word, and its value lists
# the beginnings that it follows. Bare rules would also pair four with for, and filled with filed.
spelling_endings:
  our/or: >
    arb ard arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od parl ranc
    rig rum savi sav splend succ tum val vap vig
  re/er: calib cent fib lit lust meag met mit och sab scept sepulch somb spect theat
  le/e: &doubled >
    bevel cancel carol channel chisel counsel cruel dial dishevel duel enamel equal fuel funnel gambol
    grovel imperil jewel label level libel marshal marvel model panel parcel pencil quarrel revel rival
    shovel shrivel signal swivel total towel travel tunnel unravel wool
  li/i: *doubled
  lo/o: *doubled
  ce/se: defen offen preten licen
# Two spellings of the beginning of a word.
spelling_pairs: >
  practis/practic catalogue/catalog dialogue/dialog analogue/analog programme/program grey/gray
  mould/mold moult/molt smoulder/smolder plough/plow sceptic/skeptic judgement/judgment
  acknowledgement/acknowledgment ageing/aging skilful/skillful wilful/willful fulfil/fulfill
  enrolment/enrollment instalment/installment jewellery/jewelry moustache/mustache pyjamas/pajamas
  sulphur/sulfur aluminium/aluminum manoeuvre/maneuver manoeuvring/maneuvering mediaeval/medieval
  encyclopaedi/encyclopedi anaemi/anemi anaesthe/anesthe aesthetic/esthetic archaeolog/archeolog
  paediatr/pediatr haemo/hemo foetus/fetus centred/centered connexion/connection reflexion/reflection
  enquir/inquir despatch/dispatch shew/show gaol/jail cosy/cozy worshipp/worship aeroplane/airplane
  artefact/artifact fulness/fullness dulness/dullness tranquillity/tranquility
# What may stand before any of those beginnings.
spelling_prefixes: dis en mis re un centi kilo milli
# Regular expressions for other spellings, each with its replacement.
spelling_rules:
  (?<=...[iy])s(?=(?:e[sd]?|ers?|ing|ations?|abl[ey])$): z
  (?<=...[iy])z(?=(?:e[sd]?|ers?|ing|ations?|abl[ey])$): s
# Letters with an accent that are letters in their own right, and how they are typed without it.
distinct_letters: ""
letter_spellings: {}

# Regular expressions for elisions, each with what it may stand for. They are tried on folded words
# with their apostrophes. Modern contractions, such as "don't", are other words, and are not here.
elisions:
  "(?<=\\w\\w)(?<!\\bhe)(?<!\\bshe)(?<!\\bwe)(?<!\\bwho)'d\\b": [ed]
  "y'd\\b": [ied]
  "'st\\b": [est]
  "(?<=\\w[^aeiou\\s])'(?=[a-z]{2}|[nr]\\b)": [e, i, o, u, a]
  "\\bo'er": [over]
  "e'er\\b": [ever]
  "\\be'en\\b": [even]
  "ta'en\\b": [taken]
  "\\bth' ?": ["the "]
  "\\bt' ?": ["to "]
  "\\bi'(?!(?:ll|m|d|ve)\\b) ?": ["in "]
  "\\bo'(?!er|clock) ?": ["of ", "on "]
  "\\bwi' ?": ["with "]
  "\\ban'(?!\\w)": [and]
  "(?<=\\w\\w)in'(?!\\w)": [ing]
  "(?:(?<=[^n\\s])|(?<=\\b[aio]n)|(?<=upon)) ?'t\\b": [" it"]
  "'t (?=is|was|were|will|would)": ["it "]
  "'?\\bt(?=(?:is|was|were|will|would)\\b)": ["it "]
  "'em\\b": [them]
  "'(?=(?:gainst|mongst|mong|midst|bove)\\b)": [a]
  "'(?=(?:twixt|tween|neath|fore)\\b)": [be]
# Words whose apostrophe does not bind them to the next word, such as the l of l'homme.
elided_words: th

# --- Reading citations ---

# How manuscripts cite their sources. A full stop after an abbreviation is optional.

# Units that a citation counts in, besides the `division_words`.
cited_units:
  page: p pp pg page pages
  line: l ll ln line lines
  verse: v vv verse verses
  chapter: chs chaps chapters
  part: pt
  book: bk
  volume: vol vols volume
  scene: sc
  stanza: st stanza stanzas
  paragraph: para paras par paragraph
  location: loc location
# Words that repeat the citation before.
ibid_words: [ibid, ibidem, ib, id, idem]
# What a citation may add that claims nothing. Regular expressions.
citation_remarks:
  - '(?:my |our |author[''’]s |original )?(?:emphas[ie]s|italics)(?: added| mine| ours| in(?: the)? original| original| supplied)?'
  - '(?:(?:internal )?(?:citations?|footnotes?|notes?) omitted|spelling modernised|spelling modernized)'
  - '(?:et al|op\. ?cit|loc\. ?cit|passim|sic|n\. ?d|n\. ?pag|e\.g|ff|Print|Web|Kindle ed(?:ition)?)'
  - '(?:\d+(?:st|nd|rd|th)|rev\.?|revised|first|second|third|sixth) ed(?:n|ition)?'
  - '(?:original work|originally|first) published(?: in)? \d+'
  - '(?:accessed|retrieved) [^;()]*'
# Words that open a citation of the source itself, and of something only related to it.
citation_openers: [see, from, spoken by, said by, in]
comparison_openers: [see also, cf, compare, but see, contrast]
# What says that the words were taken from a book that quotes them.
secondhand_markers: [qtd. in, qtd in, as quoted in, as cited in, quoted in, cited in, quoted by, cited by]
# What stands before the name of a translator or an editor in a citation.
cited_translator_words: [translated by, translation by, translated from the \w+ by, trans. by, tr. by, trans, transl, tr, translation]
cited_editor_words: [edited by, ed. by, eds, ed]
# What stands after the name of a translator in a sentence.
translating_verbs: translates
# What says that the writer translated the words, so that no book need hold them.
own_translation_markers: [my translation, my trans, our translation, translation mine, my own translation]
# What joins the parts of a citation, as in "Polonius to Laertes, in Hamlet".
citation_links: in from by of and
addressee_links: to
# Words that a title leaves in lower case, and that may stand in a name or a citation.
title_small_words: a an and as at but by for from in into nor of on or the to upon with without vs
# Labels of a speech that several people speak together.
chorus_labels: all both omnes
# Words that name nobody, even where a capital letter opens the sentence.
never_names: >
  a about after again all also although always an and another any are as at be because before both
  but by can cannot consider could did do does each earlier either elsewhere even every except
  finally for from had has have he her here him his how however i if in indeed instead is it its
  just later like many may me meanwhile more moreover most must my neither never no nobody none nor
  not note nothing now on once one only or our perhaps recall remember she should similarly since
  so some someone soon still such than that the their then there these they this those though thus
  to too unless unlike until us was we were what when whenever where whereas which while who why
  will with would yes yet you your
# Books of scripture that are ascribed to the writer of another.
scripture_by_same_writer:
  Luke: Acts
  John: Revelation
  Jeremiah: Lamentations
  Ezra: Nehemiah
# Authors' pen names, with their real names. Either is right in a citation.
pen_names:
  Boz: Charles Dickens
  George Eliot: Mary Ann Evans
  George Orwell: Eric Arthur Blair
  George Sand: Aurore Dupin
  Lewis Carroll: Charles Lutwidge Dodgson
  Mark Twain: Samuel Langhorne Clemens
  Molière: Jean-Baptiste Poquelin
  O. Henry: William Sydney Porter
  Saki: Hector Hugh Munro
  Stendhal: Marie-Henri Beyle
  Voltaire: François-Marie Arouet
  Currer Bell: Charlotte Brontë
  Ellis Bell: Emily Brontë
  Acton Bell: Anne Brontë
# The versions of the Bible, by their usual abbreviations.
bible_versions:
  KJV: King James
  AV: King James
  NKJV: New King James
  NIV: New International
  ESV: English Standard
  RSV: Revised Standard
  NRSV: New Revised Standard
  NASB: New American Standard
  ASV: American Standard
  NLT: New Living
  NABRE: New American Bible
  CSB: Christian Standard
  NJB: New Jerusalem
  DRB: Douay

# Verbs of saying, in the plain form. `verb_endings` gives the others, as ending: replacements.
saying_verbs: >
  acknowledge add address admit admonish advise affirm announce answer argue ask assert assure beg
  begin believe boast brood call caution chant characterise characterize claim command comment
  complain concede conclude confess confide console contend continue counsel counter cry declaim
  declare define demand describe emphasise emphasize exclaim exhort explain express grant hold
  implore inform insist instruct intone joke lament lecture maintain marvel mourn murmur muse
  mutter note object observe plead point ponder pray preach predict proclaim promise pronounce
  prophesy propose protest put quip reason reassure record reflect remark remind reply report
  resolve respond retort say scoff scream shout sigh sing sneer soliloquise soliloquize speak state
  stress suggest swear teach tell think thunder urge utter vow warn whisper wonder write bid chide
  assume suppose decide curse realise realize recognise recognize sense notice
  deliver deny disclose dismiss dub formulate gasp greet groan hiss liken moan order rage
  rail rebuke recount reveal roar scold shriek snap sob sum summarise summarize taunt wail
irregular_saying_verbs:
  [said, saith, told, wrote, written, spoke, spoken, thought, taught, sang, swore, held, began,
   admitted, begged, quipped, marvelled, counselled, putting, has it]
verb_endings:
  "": s es ed ing
  e: ed ing
  y: ies ied
participle_ending: ing
# Verbs whose subject may be a book, and those whose subject wrote or believes the words
# but need not speak them.
verbs_of_books: opens opened closes closed ends ended begins concludes reads contains
writing_verbs: >
  writes wrote written records recorded believes believed thinks thought knows knew realises
  realizes recognises recognizes senses notices
# What may stand between a subject and its verb. Regular expressions.
words_before_verb: who has had would will can could does did also then later once first himself herself even still again now already often goes went on to [a-z]+ly
# What opens reported speech, as in "the promise that" or "the answer is".
clause_openers: that is was comes
# Words that start another clause, whose speaker may be somebody else.
clause_breaks: but although though while whereas yet whom which
# Words that, after a comma, leave the place or the title of the clause before behind.
turning_words: but yet whereas
# What leads from a verb of saying straight into the quotation.
that_words: that
# Verbs that give somebody a noun of saying, as in "Horatio has the best line".
having_verbs: has had gives gave offers offered makes made
# What joins a quotation to its owner, as in '"…" is Mill's maxim'.
linking_verbs: is was
# What follows a quotation to give its speaker or its book: "is spoken by", "comes from".
agent_links: by
occurring_verbs: [is, comes, came, appears, occurs, is found, is taken]
# What opens a sentence that gives somebody's view, as in "For Mill, …".
viewpoint_words: for
# What opens a line that only gives a source.
source_labels: source citation reference
# What joins a second verb to the same subject, as in "Macbeth turns and says".
verb_joiners: and
# Nouns for what somebody said, besides the verbs' plain forms, as in "Mill's dictum".
saying_nouns: >
  words word phrase advice dictum maxim speech soliloquy sentence question verdict view definition
  description formulation observation warning conclusion assertion argument account declaration
  admission confession insistence prayer prophecy principle image term expression
# The same, where the owner may be a book as well, as in "Hamlet's opening line".
passage_nouns: line lines opening ending passage
possessive_endings: ["'s", "’s", "'", "’"]
# What stands before the name of whoever said it.
sayer_introducers: [according to, in the words of, words of, to quote, as per]
# What stands before the title of the work that is quoted.
title_introducers: in from
# The same, but only after a place, as in "chapter 3 of Emma", or before a title in italics.
weak_title_introducers: of
# What may stand between such a word and the title, or between a verb and the person addressed.
determiners_before_names: the his her
# What goes with the name of a book of scripture, as in "Luke's Gospel" or "the book of Job".
scripture_nouns: gospel book letter epistle
# What shows that the paragraph after a colon is quoted, besides verbs and nouns of saying.
announcing_phrases: [goes on, went on, runs, reads, has it]
# Words that show that the writer speaks of the manuscript's own chapters or pages.
self_references: [I, we, my, our, above, below, this book, this essay, this thesis, this paper]
# Words after which a title or a place is something other than the source.
contrast_words: >
  after before until unlike like than since whereas while although though beyond not anticipates
  anticipating foreshadows compared compare contrast against between by
# Words that show that one person is using another's words.
borrowing_words: >
  quotes quoting quoted echoes echoing echoed cites citing borrows borrowing borrowed parodies
  parodying repeats repeating mocking recalls recalling remembering alluding alludes paraphrasing
  misquotes reading reads
# Words that show that a second quotation does not carry on from the first.
resumption_words: >
  and but or adding adds added later then elsewhere while before after also again earlier
  continuing concluding replies answers
# What stands just before a title in quotation marks: always, and often.
title_markers: [titled, entitled, subtitled, headed, under the title, under the heading]
title_nouns: >
  essay article poem song hymn story chapter paper lecture sermon talk film movie episode album
  review book novel play post section sonnet ballad track tale series column
# What stands just before words that the writer holds at a distance, and does not quote.
scare_markers:
  [so-called, so called, might call, may call, could call, would call, will call, shall call, I call,
   we call, might be called, may be called, might term, known as, sort of, kind of]
# Verbs that give something a name, and words after which a phrase is a name in the writer's own
# sentence. Such a phrase is taken for scare quotes if it has no source and is in no book.
naming_verbs: call calls called dub dubs dubbed term termed label labels labelled labeled describe described
naming_determiners: a an the no some any my our your their
# Words that may stand for the author, the speaker or the book of a quotation.
source_words: >
  he she his her him author writer poet novelist playwright narrator speaker psalmist translator
  book novel poem play text passage chapter scene verse
# Headings of a list of works, besides the `matter_titles` of a bibliography.
work_list_titles: [work cited, works consulted, sources, sources cited, reference list, reference, literature cited, primary sources, secondary sources]
# What else a model calls its own list of sources, and the headings that it puts over its answer.
model_list_titles:
  [books, relevant books, books cited, books consulted, books used, source, relevant sources,
   sources consulted, sources used, citations, works, works used]
answer_headings: [summary, short summary, answer, short answer, full answer, detailed answer]

# --- Searching ---

# A query that starts with one of these is a question.
question_words: how what when where which who whom whose why
# With those, the words that shape a question without saying what it is about.
small_words: >
  a about after all am an and any are as at be been being but by can could d did do does doing don
  for from had has have he her him his i if in into is it its ll me might my no not of on or our re
  s say says she should so some t tell than that the their them then there these they this those to
  us ve was we were will with would you your
# How people ask of a library, which is no part of what they ask about either.
library_words: according author authors books describe describes explain library mention mentions please
# A question with one of these, and a speaker's name, asks for what that speaker says.
speech_words: >
  advice advise advises answer answers argue argues ask asks confess confesses declare declares
  monologue reply replies said say saying says soliloquy speak speaks speech tell tells warn warns
# In a script without spaces, the small words, which may stand anywhere.
unspaced_small_words: ""
# Regular expressions for folded questions that ask what a whole book is about. The group is its title.
overview_questions:
  - what (?:is|s|was) (.+) about
  - what happens in (.+)
  - (?:(?:give me )?(?:a |an |the )?(?:summary|overview|synopsis|contents) of|summari[sz]e) (.+)
# What such a question calls the one book that is being searched.
this_book: [it, this, this book, the book, this novel, the novel, this work, this text]
# Small words that were once joined to the next by a hyphen, as in to-morrow.
hyphenated_small_words: to any some
# Endings that verse writes with an apostrophe, each with what is left of it: loved, lov'd.
elided_endings: {ed: d, est: st, en: n}
# Particles and prepositions that are written as part of the word before or after them.
attached_suffixes: ""
attached_prefixes: ""
