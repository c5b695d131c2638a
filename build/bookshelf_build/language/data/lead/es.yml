endings_that_are_no_word: ción
determiners: del sus
never_after_determiner: el los las del en con y se una
accented_letters: áéíóñ
