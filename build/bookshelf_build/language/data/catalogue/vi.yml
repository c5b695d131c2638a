english_name: Vietnamese
script: latin
commonest_words: và của là không có một người những được
