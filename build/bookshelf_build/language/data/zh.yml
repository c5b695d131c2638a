english_name: Chinese
script: han
opening_headings: [目录, 目錄]
unknown_values: [未知]
placeholder_titles: [无标题]
unnamed_authors: [佚名]
name_spellings:
  t[sz](?:u|e)$: zi
  ^chuang: zhuang
  ^hs: x
byline_words: [作者, '作者:', 作者：]
role_labels:
  translator: [译者, 譯者]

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

page_words: 第

words_after_page_number: 页 頁
figure_caption_words: 图 圖
table_caption_words: 表
index_words: 索引

negation_pattern: '[不没沒無无非未勿莫别別否弗毋甭]'
forward_negations: 不 没 沒 無 无 非 未 勿 莫 别 別 否 弗 毋 甭
pronouns: 我 你 您 他 她 它 我们 我們 你们 你們 他们 他們 她们 她們 它们 它們 其 之 吾 汝
multiplying_numbers: 十 百 千 万 萬 亿 億
negation_lookalikes: 非常 未来 未來 特别 特別 分别 分別 告别 告別 区别 區別 别人 別人 非洲
words_within_negation: 是 有 会 會 能 可 要 很 太 曾 再 一 个 個

unspaced_small_words: 为什么 為什麼 什么 什麼 怎么 怎麼 怎样 怎樣 如何 哪里 哪裡 谁 誰 吗 嗎 呢 的 了 是
