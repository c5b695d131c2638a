english_name: Swedish
script: latin
commonest_words: och att det som en på är av för inte jag han till
