after_suspended_hyphen: och eller
accented_letters: åäö
