unspaced_small_words: 为什么 為什麼 什么 什麼 怎么 怎麼 怎样 怎樣 如何 哪里 哪裡 谁 誰 吗 嗎 呢 的 了 是
