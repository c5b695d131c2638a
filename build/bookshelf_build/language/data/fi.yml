english_name: Finnish
script: latin
commonest_words: ja on ei että hän oli se mutta niin kuin kun minä

division_words:
  part: osa
  chapter: luku

page_words: sivu

perhaps_after_suspended_hyphen: ja tai
accented_letters: äö

negations: >
  en et ei emme ette eivät enkä etkä eikä emmekä ettekä eivätkä enkö etkö eikö emmekö ettekö eivätkö
  eipä enpä eihän enhän älä älkää älköön älkäämme älkööt äläkä älkääkä ilman tuskin harvoin koskaan
  milloinkaan kukaan mikään mitään
negation_pattern: '\b(?:ett|ell|joll|miks|vaikk)(?:ei|en|et|emme|ette|eivat)\w*|\w+matta\b|\w+m?at(?:on|tom\w+)\b'
pronouns: minä sinä hän me te he se ne hänen häntä hänet heidän heitä
distinct_letters: ä ö
