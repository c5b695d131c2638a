negations: >
  nie ani bez bezo nikdy nič ničoho nikto nik nikoho nikomu nikým nikde nikam nijako niet sotva
negation_pattern: '\bne\w+|\b(?:ziad[ne]|nijak)\w+'
negation_lookalikes: než nebo neho nemu nej nech
forward_negations: ani bez bezo
pronouns: ja ty on ona ono my vy oni ho jeho mu ju jej ich im
distinct_letters: á ä č ď é í ľ ň ô š ť ý ž
