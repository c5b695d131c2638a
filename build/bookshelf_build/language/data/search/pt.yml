question_words: onde porque qual quem
small_words: >
  a ao as com como da das de do dos e é em foi na não no o os para por quando que se um
overview_questions:
  - (?:de|do|sobre o) que (?:trata|fala|e) (.+)
this_book: [este livro, o livro]
