english_name: Bulgarian
script: cyrillic
commonest_words: и в не на да се е от че за си това като
