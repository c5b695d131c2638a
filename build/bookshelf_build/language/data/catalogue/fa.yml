english_name: Persian
script: arabic
commonest_words: و در به از که را این است با
