division_words:
  part: частина
  chapter: розділ
matter_titles:
  contents: зміст
  notes: примітки
matter_keywords:
  introduction: передмова
  appendix: додаток
