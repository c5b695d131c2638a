english_name: Turkish
script: latin
commonest_words: bir ve bu da de için ile ne gibi çok daha ama

division_words:
  part: kısım
  chapter: bölüm

negations: değil yok hiç hiçbir hiçbiri asla hayır ne kimse
negation_pattern: '\b(?:degil|yok)\w+|\w\wm[ae](?:[dzmy]|s[ae]|sin)\w*|\w\wm[ae]\b|\w\wm[iu]yor\w*|\w\ws[iu]z\w*'
backward_negations: değil yok
pronouns: ben sen o biz siz onlar onu ona onun onları
distinct_letters: ç ğ ö ş ü
