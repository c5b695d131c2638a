english_name: Italian
script: latin
commonest_words: il la di che e non per un una del della è si con gli
articles: il lo la i gli le un uno una l' un'
title_joining_words: e o di del della dei
unknown_values: [sconosciuto]
name_particles: di da del della
byline_words: [di]
credit_words:
  translator: [tradotto, tradotta]
credit_prepositions: da
role_labels:
  translator: [traduzione di, traduttore]
  editor: [a cura di]
