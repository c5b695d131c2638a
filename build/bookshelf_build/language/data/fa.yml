english_name: Persian
script: arabic
commonest_words: و در به از که را این است با

negations: نه نیست هرگز هیچ بدون بی خیر
negation_pattern: '\b(?:ن|هیچ|هيچ)\w+|\bم(?:کن|باد|باش|رو|گو)\w{0,2}\b'
forward_negations: بدون بی
pronouns: من تو او وی ما شما آنها ایشان آنان
