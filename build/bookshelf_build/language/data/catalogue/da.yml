english_name: Danish
script: latin
commonest_words: og at det som en på er af ikke jeg han til havde sig
