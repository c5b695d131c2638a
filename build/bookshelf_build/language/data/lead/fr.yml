after_suspended_hyphen: et ou
endings_that_are_no_word: tion tions sion ment ments
words_that_need_a_noun: du aux au cette
words_that_start_no_noun: le la les des du et qui que dans il elle une au aux
accented_letters: éèà
