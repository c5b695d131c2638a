page_words: pagina blz.
quotation_style_words: citaat
