page_words: sivu
