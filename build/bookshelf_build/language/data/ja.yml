english_name: Japanese
script: kana
opening_headings: [目次]
unknown_values: [不明]
placeholder_titles: [無題]
other_scripts: han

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

words_after_page_number: ページ
figure_caption_words: 図
table_caption_words: 表
index_words: 索引

negation_pattern: '[不無非未否]|ない|なかっ|なかろ|なけれ|なく|なし|なき|なかれ|ません|[ずぬ]|ざる|ざり|まい|ねえ|ねば'
negation_lookalikes: 非常 未来 必ず まず ずっと ずつ 少ない 少なく 少なかっ 危ない 危なく 危なかっ
forward_negations: 不 無 非 未 否
backward_negations: ない なかっ なかろ なけれ なく なし なき なかれ ません ず ぬ ざる ざり まい ねえ ねば
pronouns: 私 僕 俺 彼 彼女 彼ら 我々 あなた それ これ
multiplying_numbers: 十 百 千 万 億

unspaced_small_words: なぜ どうして どこ ですか ますか は が を に の と
