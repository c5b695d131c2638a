one_letter_words: a e o y
words_before_page_count: de
figure_caption_words: figura gráfico
table_caption_words: tabla cuadro
