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
  part: part volume vol. phase period title
  book: book
  chapter: chapter chap. ch. stave
  canto: canto
  act: act
  article: article art.
  psalm: psalm
  piece: letter lecture lesson adventure story tale essay sermon discourse meditation night day fit episode sonnet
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
  front: 'front ?matter|abstract|(?:(?:the )?epistle )?to the reader|note|advertisement|chronology|abbreviations'
  colophon: colophon|credits|about the type
  licence: uncopyright|licen[cs]e
  index: 'index(?: of .*| to .*)?|(?:[a-z]+ and )?(?:general|subject|alphabetical|analytical|author|name|concept|function|variable|command|keyword|key|option|module|program|topic|topical|scripture|word) index'
  bibliography: '(?:selected? )?bibliography|references|works cited|further reading'
  advertisement: 'about the (?:authors?|translator|publisher)|also by .*|(?:other )?books by .*|by the same author|advertisements'
  back: 'glossary(?: of .*)?|errata|back ?matter'
# The same for words that may have `title_qualifiers` before them, and more words after them.
matter_keywords:
  prologue: prologue|interlude|intermezzo|prelude
  epilogue: epilogue
  conclusion: conclusion
  introduction: 'preface|foreword|introduction|(?:prefatory|introductory|preliminary|biographical|bibliographical) (?:notes?|notice|sketch|essay|remarks)'
  front: dedication|dedicatory
  appendix: appendix|appendices|appendixes|annex
  afterword: 'afterword|postscript|(?:transcriber|translator|editor|author|publisher)[''’]?s?[''’]? notes?'
  back: addendum|addenda|supplement|acknowledge?ments?
# What may stand before such a keyword, as in "The Translator's Preface". Regular expressions.
title_qualifiers: the an? first second general original new historical critical epistle authors? translators? editors? [\w.]+['’]s
# What may follow it, as in "Preface to the Second Edition".
title_links: to by of for and one two three
# What stands before an author's name on a title page or under a title.
byline_words: by
