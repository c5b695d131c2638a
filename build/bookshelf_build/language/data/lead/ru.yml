after_suspended_hyphen: и или
endings_that_are_no_word: ться
