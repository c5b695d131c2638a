english_name: Czech
script: latin
commonest_words: a se na v že je to s z do ale jsem jako byl
