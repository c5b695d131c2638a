division_words:
  part: 部 卷 篇 編 编
  chapter: 章 回 話 话
  act: 幕
  article: 条 條
  scene: 场 場
  section: 節 节
matter_titles:
  contents: 目录|目錄
  notes: 注释|注釋|註釋|脚注|注
  title-page: 封面|扉页
  copyright: 版权信息
  praise: 内容简介
  abstract: 摘要
  index: 索引
  bibliography: 参考文献
matter_keywords:
  prologue: 楔子|引子|序章|序幕|番外篇?
  epilogue: 尾声|尾聲|终章|終章
  introduction: 序|序言|自序|序文|前言
  appendix: 附录|附錄
  afterword: 后记|後記|跋
