one_letter_words: a e è i o
words_before_page_count: di
figure_caption_words: figura
table_caption_words: tabella
