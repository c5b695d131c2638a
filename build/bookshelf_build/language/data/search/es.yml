question_words: cómo cuál cuáles cuándo cuánto dónde quién quiénes
small_words: >
  a al con de del el ella en era es esta este fue ha la las le lo los no o para por que se sobre son
  su sus un una y
overview_questions:
  - de que (?:se )?trata (.+)
  - resumen de (.+)
this_book: [este libro, el libro, esta novela]
