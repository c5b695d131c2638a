english_name: Bengali
script: bengali
