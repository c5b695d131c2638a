english_name: Greek
script: greek
