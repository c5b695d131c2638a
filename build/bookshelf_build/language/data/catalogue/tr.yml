english_name: Turkish
script: latin
commonest_words: bir ve bu da de için ile ne gibi çok daha ama
