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
