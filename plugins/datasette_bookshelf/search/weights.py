"""Every weight of the ranking. docs/searching.md says how they were measured.

A question's terms share a weight of 1, by how rare each is in the book. Most weights below are
multiplied by the share that is found in some reach of text, and the products are added up.
"""

# The book. Its score chooses it, and is added to each of its passages this many times.
BOOK = 2.0
BOOK_BEST_PASSAGE = 1.5
BOOK_WHOLE_TEXT = 0.5
BOOK_HAS_THE_NAMES = 3.0  # in its text, its title or an author's name
BOOK_AUTHOR_NAMED = 2.5
BOOK_TITLE_NAMED = 1.5
AUTHORS_GIVEN_NAME_ALONE = 0.3  # a factor, as another book's character may be meant
# A commoner word may be in a book, a title or a name by chance.
RARITY_AMONG_BOOKS_OF_A_SURE_NAME = 2.0
RARITY_OF_A_SURE_NAME = 5.0  # among passages

# The passage.
PASSAGE = 3.8
PASSAGE_RELATED_WORDS = 2.5
PASSAGE_AND_NEIGHBOURS = 1.9
NEARBY_PASSAGES = 1.3
CHAPTER = 4.2
HEADING_OR_SPEAKER = 1.5
FRONT_OR_BACK_MATTER = -1.5
SPEAKER_ASKED_FOR = 8.0  # times the share of the passage that they speak

# The sentence. An answer more often follows the question's words than comes before them.
SENTENCE_AND_PREVIOUS = 1.7
SENTENCE_AND_NEXT = 1.9
SENTENCE_AND_THREE_BEFORE = 3.0
SENTENCES_RELATED_WORDS = 4.2
SENTENCE_WORD_PAIRS = 3.3

# Until a passage has been read, these stand in for what its text will show.
UNREAD_PASSAGE = 6.5
UNREAD_NEARNESS = 0.6  # of a related word

# Repeats count for less and less, as in BM25. So many earn half of the most that a term can.
HALF_CREDIT_IN_BOOK = 3
HALF_CREDIT_IN_PASSAGE = 1.5
HALF_CREDIT_IN_CHAPTER = 0.5
HALF_CREDIT_PER_PASSAGE = 0.05  # is added to that for each passage of the chapter

# A term's own weight.
RARITY_IN_BOOK = 0.7  # the rest is its rarity in the library
WORD_OF_TITLE = 0.3

# In a search for exact words, BM25 gives the score, and these change it.
EACH_EARLIER_HIT_OF_BOOK = 0.5  # is added to what the score is divided by
FRONT_OR_BACK_MATTER_FACTOR = 0.2
