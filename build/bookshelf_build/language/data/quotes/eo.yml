
negations: ne nek sen apenaŭ
negation_pattern: '\bneni\w+'
forward_negations: nek sen
negating_prefixes: mal ne sen
pronouns: mi vi li ŝi ĝi ni ili lin ŝin ĝin ilin
determiners: la
