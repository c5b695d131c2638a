english_name: Polish
script: latin
commonest_words: i w nie się na z że do to jest jak ale po co
