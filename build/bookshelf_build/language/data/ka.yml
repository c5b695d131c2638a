english_name: Georgian
script: georgian
