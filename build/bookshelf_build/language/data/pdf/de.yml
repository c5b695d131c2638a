after_hanging_hyphen: und oder bzw sowie
