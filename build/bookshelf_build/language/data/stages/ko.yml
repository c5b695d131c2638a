division_words:
  part: 부
  chapter: 장
matter_titles:
  contents: 차례|목차
matter_keywords:
  introduction: 머리말
