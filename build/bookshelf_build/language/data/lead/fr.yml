after_suspended_hyphen: et ou
endings_that_are_no_word: tion tions sion ment ments
determiners: du aux au cette
never_after_determiner: le la les des du et qui que dans il elle une au aux
accented_letters: éèà
