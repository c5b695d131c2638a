# What may follow a hyphen and a space in sound text, as in "pre- and post-war".
after_suspended_hyphen: and or nor to but
# A hyphen before one of these is a printer's, left over from the end of a line.
endings_that_are_no_word: >-
  tion tions sion sions ing ings ment ments ness ly ed ous ture tures ity ance ances ence ences
# What OCR makes of common words.
common_misreadings: tbe tlie tiie aud wbich whicli witli tbat tliat liave
# Common pairs of words that have lost the space between them.
commonly_joined: >-
  ofthe ofhis inthe inhis tothe tohis andthe andhis onthe onhis atthe athis forthe forhis withthe
  withhis fromthe fromhis thatthe thathis bythe byhis itwas hewas hehad tobe ofa
# Common words that have lost an fi, fl or ff.
without_ligatures: >-
  rst nally nished gure gures nger ngers fty fteen xed ower owers dierent dierence dierences erent
  erence dicult diculty culty eect eects ects eort eorts orts sucient suciently cient aair aairs
  oered satised dened denition reect reected reection signicant specic scientic
# No word of the second list follows one of the first, unless the text is out of order.
words_that_need_a_noun: the their
words_that_start_no_noun: >-
  the an of and to is was were are that with for from by as at it he she they we be has have
  had this its their but or
# Letters that every page in this language has, so that a text without them has lost them.
accented_letters: ""
# Words that are written with an apostrophe before them, which opens no quotation.
words_after_an_apostrophe: tis twas twere twill twould em til cause bout
