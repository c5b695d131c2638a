
negations: >
  nem ne sem se soha sohasem sosem sose sohase nincs nincsen nincsenek sincs sincsen sincsenek sehol
  sehova sehogy alig aligha nehogy mégsem dehogy
negation_pattern: '\b(?:senki|semmi|nelkul)\w*'
backward_negations: nélkül
pronouns: én te ő mi ti ők őt őket neki nekik
determiners: a az egy
distinct_letters: á é ö ő ü ű
