page_words: str
