page_words: pag pagina
quotation_style_words: citazione
