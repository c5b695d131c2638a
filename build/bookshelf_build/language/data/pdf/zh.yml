words_after_page_number: 页 頁
figure_caption_words: 图 圖
table_caption_words: 表
index_words: 索引
