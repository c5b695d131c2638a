accented_letters: łęąż
