page_words: pàg pàgina
