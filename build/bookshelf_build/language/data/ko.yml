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
