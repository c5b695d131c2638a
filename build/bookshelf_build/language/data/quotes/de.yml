
negations: >
  nicht nichts nie niemals niemand niemandem niemanden niemandes nirgends nirgendwo nirgendwohin
  nimmer nimmermehr kein keine keinem keinen keiner keines keins keinerlei keineswegs keinesfalls
  mitnichten weder ohne kaum selten schwerlich nein
forward_negations: ohne weder
affirming_phrases: [nicht nur, ohne zweifel, nichts als]
words_within_negation: >
  ein eine einen einem einer der die das den dem so sehr ganz mehr immer einmal zu ist war besonders
  wirklich weil
negating_determiners: kein keine keiner
clause_joiners: und aber oder sondern denn weil wenn als
negating_prefixes: un nicht miss
negating_suffixes: los lose losen loser loses
hyphenated_negations: nicht
pronouns: >
  ich mich mir du dich dir er ihn ihm sie ihr ihnen es wir uns euch sein seine seinen seinem seiner
  ihre ihren ihrem ihrer dieser diese dies
determiners: der die das den dem des ein eine einen einem sein seine ihr ihre
editorial_remarks: [Hervorhebung von mir, Hervorhebung im Original, Herv. d. Verf.]
multiplying_numbers: hundert tausend million millionen milliarden dutzend
abbreviations: dr prof hr fr frl st nr bzw vgl usw ca bd
distinct_letters: ä ö ü
letter_spellings:
  "ä": "ae"
  "ö": "oe"
  "ü": "ue"
spelling_pairs: >
  thur/tur theil/teil thier/tier thal/tal that/tat thun/tun thran/tran noth/not muth/mut werth/wert
  giebt/gibt photo/foto phantas/fantas
elisions:
  "(?<=\\w)'s\\b": [" es"]
  "(?<=\\w\\w)'(?!\\w)": ["e"]
  "(?<=\\w)'(?=\\w\\w)": ["i", "e"]
