after_hanging_hyphen: en
words_before_page_count: van
figure_caption_words: figuur afbeelding
table_caption_words: tabel
