after_hanging_hyphen: och eller
