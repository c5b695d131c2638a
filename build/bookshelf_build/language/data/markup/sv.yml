page_words: sid.
