negations: ei ega mitte pole polnud poleks ära ärge ärgu ärgem ilma iial iialgi eal vaevalt
negation_pattern: '\w+mata\b'
pronouns: mina ma sina sa tema ta meie me teie te nemad nad
distinct_letters: ä ö õ ü
