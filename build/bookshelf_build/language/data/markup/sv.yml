page_words: sid
