english_name: Indonesian
script: latin
commonest_words: yang dan di itu dengan tidak ini untuk dari
