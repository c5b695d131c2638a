english_name: Ukrainian
script: cyrillic
commonest_words: і в не на що він з я як це але його та до
