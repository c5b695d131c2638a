after_suspended_hyphen: und oder bis als wie sowie bzw noch
endings_that_are_no_word: ung lich keit
words_that_need_a_noun: eines einem
words_that_start_no_noun: ein eine einen einem eines des dass daß wird
accented_letters: äöüß
