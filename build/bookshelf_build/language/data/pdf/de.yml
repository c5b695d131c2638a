after_hanging_hyphen: und oder bzw sowie
words_before_page_count: von
figure_caption_words: abbildung abb. bild grafik
table_caption_words: tabelle
index_words: 'register\b'
volume_words: band bd jahrgang jg
issue_words: heft nr
