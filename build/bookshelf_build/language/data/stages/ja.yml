division_words:
  part: 巻
matter_titles:
  contents: 目次
  title-page: 表紙
  colophon: 奥付
matter_keywords:
  prologue: プロローグ
  epilogue: エピローグ
  introduction: まえがき|はじめに
  appendix: 付録
  afterword: あとがき|解説
