after_suspended_hyphen: ja tai
accented_letters: äö
