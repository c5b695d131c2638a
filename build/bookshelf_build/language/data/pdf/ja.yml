words_after_page_number: ページ
figure_caption_words: 図
table_caption_words: 表
index_words: 索引
