english_name: Arabic
script: arabic
commonest_words: في من على أن إلى عن التي لا ما هذا
