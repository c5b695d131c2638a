page_words: pág página pag
quotation_style_words: cita
