english_name: Korean
script: hangul
