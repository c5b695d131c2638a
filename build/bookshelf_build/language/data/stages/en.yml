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
