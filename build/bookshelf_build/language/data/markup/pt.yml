page_words: página
