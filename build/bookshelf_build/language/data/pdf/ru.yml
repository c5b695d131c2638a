after_hanging_hyphen: и или
one_letter_words: а в и к о с у я
words_before_page_count: из
figure_caption_words: рисунок рис.
table_caption_words: таблица табл.
index_words: указатель
