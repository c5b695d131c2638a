english_name: Armenian
script: armenian
