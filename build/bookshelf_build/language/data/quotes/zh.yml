
negation_pattern: '[不没沒無无非未勿莫别別否弗毋甭]'
forward_negations: 不 没 沒 無 无 非 未 勿 莫 别 別 否 弗 毋 甭
pronouns: 我 你 您 他 她 它 我们 我們 你们 你們 他们 他們 她们 她們 它们 它們 其 之 吾 汝
multiplying_numbers: 十 百 千 万 萬 亿 億
negation_lookalikes: 非常 未来 未來 特别 特別 分别 分別 告别 告別 区别 區別 别人 別人 非洲
words_within_negation: 是 有 会 會 能 可 要 很 太 曾 再 一 个 個
