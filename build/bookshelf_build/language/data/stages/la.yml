number_words: prim secund terti quart quint sext septim octav non decim undecim duodecim
number_endings: us a um
division_words:
  book: liber
  chapter: caput
  act: actus
  scene: scaena scoena scœna
