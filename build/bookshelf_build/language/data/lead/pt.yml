accented_letters: ãçéá
