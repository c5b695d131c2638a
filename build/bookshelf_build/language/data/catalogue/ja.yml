english_name: Japanese
script: kana
opening_headings: [目次]
unknown_values: [不明]
placeholder_titles: [無題]
other_scripts: han
