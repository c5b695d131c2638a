page_words: seite s.
quotation_style_words: zitat blockzitat
