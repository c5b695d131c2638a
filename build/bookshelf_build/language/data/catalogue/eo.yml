english_name: Esperanto
script: latin
commonest_words: la kaj de en mi ne al estas li ke estis kiu
