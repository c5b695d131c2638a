english_name: Latin
script: latin
commonest_words: et in est non ad cum ut quod sed qui quae ex esse
