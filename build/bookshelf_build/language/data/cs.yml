english_name: Czech
script: latin
commonest_words: a se na v že je to s z do ale jsem jako byl

division_words:
  part: díl
  book: kniha
  chapter: kapitola

accented_letters: áíěř

negations: >
  ne ani bez beze nikdy nic ničeho ničím ničemu nikdo nikoho nikomu nikým nikde nikam nijak nikoli
  nikoliv sotva stěží aniž
negation_pattern: '\bne\w+|\bzadn\w+'
negation_lookalikes: nebo neboť než nebe něco někdo někdy někde něho němu něj něm nějak nějaký
forward_negations: ani bez beze aniž
clause_joiners: a ale nebo
pronouns: já ty on ona ono my vy oni ho jeho mu ji jí jejich jim
distinct_letters: á č ď é ě í ň ř š ť ů ý ž
