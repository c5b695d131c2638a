page_words: strona str.
