english_name: Romanian
script: latin
commonest_words: și şi de în la cu nu să că pe un din o mai
