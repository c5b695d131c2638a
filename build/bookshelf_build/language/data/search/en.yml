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
