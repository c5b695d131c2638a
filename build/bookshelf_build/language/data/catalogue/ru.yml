english_name: Russian
script: cyrillic
commonest_words: и в не на что он с я как это но его она был до
title_joining_words: и или в о на
opening_headings: [содержание, оглавление, предисловие, пролог, посвящение]
unknown_values: [неизвестно, неизвестный, неизвестен, неизвестный автор, автор неизвестен]
placeholder_titles: [без названия, документ]
placeholder_authors: [пользователь, пользователь windows]
honorifics: граф князь
name_conjunctions: и
given_name_forms: {leo: lev, lyof: lev, alexander: aleksandr, alexandr: aleksandr, alexei: aleksei,
  alexey: aleksei, fyodor: fedor, feodor: fedor, maxim: maksim, pyotr: petr}
name_spellings:
  ^t[sz]?ch: ch
  kh: h
  (?<=[aeo])[yi](?=e): ''
  (?<=[aeiok])[yj]$|(?<=k)i[yji]$: i
  (?<=[eo])(?:ff|w)(?=$|sk): v
byline_words: [автор, 'автор:']
role_labels:
  translator: [перевод, переводчик, пер]
  editor: [редактор, под редакцией]
