page_words: стр с
quotation_style_words: цитата эпиграф
