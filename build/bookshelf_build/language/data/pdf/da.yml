after_hanging_hyphen: og eller
