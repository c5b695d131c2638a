endings_that_are_no_word: ción
words_that_need_a_noun: del sus
words_that_start_no_noun: el los las del en con y se una
accented_letters: áéíóñ
