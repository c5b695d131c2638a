unspaced_small_words: なぜ どうして どこ ですか ますか は が を に の と
