question_words: combien pourquoi quand quel quelle quelles quels qui quoi
small_words: >
  à a au aux avec c ce ces cette comment d dans de des du elle en est et il ils j je l la le les
  leur lui n ne on ou par pas pour qu que s sa se ses son sont sur t un une y
overview_questions:
  - de quoi (?:parle|traite) (.+)
  - resume de (.+)
this_book: [ce livre, le livre, ce roman]
