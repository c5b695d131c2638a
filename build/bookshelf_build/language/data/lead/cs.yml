accented_letters: áíěř
