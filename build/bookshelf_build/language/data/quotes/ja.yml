
negation_pattern: '[不無非未否]|ない|なかっ|なかろ|なけれ|なく|なし|なき|なかれ|ません|[ずぬ]|ざる|ざり|まい|ねえ|ねば'
negation_lookalikes: 非常 未来 必ず まず ずっと ずつ 少ない 少なく 少なかっ 危ない 危なく 危なかっ
forward_negations: 不 無 非 未 否
backward_negations: ない なかっ なかろ なけれ なく なし なき なかれ ません ず ぬ ざる ざり まい ねえ ねば
pronouns: 私 僕 俺 彼 彼女 彼ら 我々 あなた それ これ
multiplying_numbers: 十 百 千 万 億
