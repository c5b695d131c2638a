after_hanging_hyphen: en
