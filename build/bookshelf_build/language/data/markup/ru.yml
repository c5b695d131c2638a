page_words: страница стр. с.
quotation_style_words: цитата эпиграф
