page_words: pagina pag.
quotation_style_words: citazione
