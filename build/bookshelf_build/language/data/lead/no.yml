after_suspended_hyphen: og eller
accented_letters: æøå
