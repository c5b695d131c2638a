english_name: Hindi
script: devanagari
