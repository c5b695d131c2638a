page_words: pàgina pàg.
