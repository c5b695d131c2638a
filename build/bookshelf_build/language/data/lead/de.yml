after_suspended_hyphen: und oder bis als wie sowie bzw noch
endings_that_are_no_word: ung lich keit
determiners: eines einem
never_after_determiner: ein eine einen einem eines des dass daß wird
accented_letters: äöüß
