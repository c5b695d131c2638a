after_suspended_hyphen: és
accented_letters: áéö
