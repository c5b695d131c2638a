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
