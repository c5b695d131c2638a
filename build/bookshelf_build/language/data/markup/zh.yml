page_words: 第
