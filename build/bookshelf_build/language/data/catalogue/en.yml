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
