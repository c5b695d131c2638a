english_name: Korean
script: hangul

division_words:
  part: 부
  chapter: 장
matter_titles:
  contents: 차례|목차
matter_keywords:
  introduction: 머리말

words_after_page_number: 쪽
figure_caption_words: 그림
table_caption_words: 표

negations: 안 못 결코 전혀
negation_pattern: '\w*(?:않|없|아니|아닌|아닐|아님|아닙|아냐|아녜|못[하한할함합했해])\w*|\b(?:안[되된될돼됐]|말[아라고자]|마[라세십]|모[르른를릅]|몰[라랐])\w*|\b마\b'
forward_negations: 안 못
pronouns: 나는 내가 그는 그가 그를 그의 그녀는 그녀가 그녀를 그녀의 그들은 그들이 우리는

attached_suffixes: >
  은 는 이 가 을 를 의 에 도 만 와 과 로 으로 에서 에게 께 께서 한테 부터 까지 마다 보다 처럼 조차 마저 이나 이며 이다 였다 이었다 이라 이란 이라는 라는 에는 에도
  에서는 에서도 에게는 에게서 로는 으로는 로서 으로서 로써 으로써 로부터 으로부터 와는 과는 와의 과의 들 들은 들이 들을 들의 들과 들도 들에게
