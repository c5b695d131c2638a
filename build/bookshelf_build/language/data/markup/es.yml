page_words: página pág. pag.
quotation_style_words: cita
