english_name: Hungarian
script: latin
commonest_words: a az és hogy nem is egy volt meg de csak már
