words_after_page_number: 쪽
figure_caption_words: 그림
table_caption_words: 표
