english_name: Finnish
script: latin
commonest_words: ja on ei että hän oli se mutta niin kuin kun minä
