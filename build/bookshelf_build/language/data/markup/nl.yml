page_words: blz
quotation_style_words: citaat
