# Words before which a hyphen hangs, as in "pre- and post-war".
after_hanging_hyphen: and or nor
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
