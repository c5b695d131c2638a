one_letter_words: a à e é o
words_before_page_count: de
figure_caption_words: figura gráfico
table_caption_words: tabela quadro
