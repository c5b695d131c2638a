question_words: perché quale quali quanto
small_words: >
  a al che chi come con cosa da del della di dove e è gli ha i il in l la le lo non per quando si
  sono su un una
overview_questions:
  - di (?:che cosa|cosa|che) (?:parla|tratta) (.+)
this_book: [questo libro, il libro]
