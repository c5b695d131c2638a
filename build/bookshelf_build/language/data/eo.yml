english_name: Esperanto
script: latin
commonest_words: la kaj de en mi ne al estas li ke estis kiu

negations: ne nek sen apenaŭ
negation_pattern: '\bneni\w+'
forward_negations: nek sen
negating_prefixes: mal ne sen
pronouns: mi vi li ŝi ĝi ni ili lin ŝin ĝin ilin
determiners: la
