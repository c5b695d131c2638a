after_suspended_hyphen: en of
