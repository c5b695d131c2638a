english_name: Hungarian
script: latin
commonest_words: a az és hogy nem is egy volt meg de csak már

division_words:
  chapter: fejezet

perhaps_after_suspended_hyphen: és
accented_letters: áéö

negations: >
  nem ne sem se soha sohasem sosem sose sohase nincs nincsen nincsenek sincs sincsen sincsenek sehol
  sehova sehogy alig aligha nehogy mégsem dehogy
negation_pattern: '\b(?:senki|semmi|nelkul)\w*'
backward_negations: nélkül
pronouns: én te ő mi ti ők őt őket neki nekik
determiners: a az egy
distinct_letters: á é ö ő ü ű
