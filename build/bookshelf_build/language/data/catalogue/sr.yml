english_name: Serbian
script: cyrillic
commonest_words: и у не на да се је од што за су као али
other_scripts: latin
