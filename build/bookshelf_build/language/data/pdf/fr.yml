one_letter_words: a à y
words_before_page_count: sur de
figure_caption_words: graphique schéma
table_caption_words: tableau
