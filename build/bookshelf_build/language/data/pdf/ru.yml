after_hanging_hyphen: и или
