english_name: Norwegian
script: latin
commonest_words: og å det som en på er av ikke jeg han til hadde seg
