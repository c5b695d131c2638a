negations: ne nei be jokiu vargu
negation_pattern: '\b(?:te)?ne\w+|\b(?:niek|jok)\w+'
negation_lookalikes: nes net
forward_negations: nei be
pronouns: aš tu jis ji mes jūs jie jos jį ją jo jų
