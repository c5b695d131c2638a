one_letter_words: a i o u w z
words_before_page_count: z
figure_caption_words: rysunek rys.
table_caption_words: tabela
