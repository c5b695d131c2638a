negations: nie nooit niks niemand nêrens geen sonder nóg nee skaars moenie tensy
forward_negations: sonder tensy
pronouns: ek my jy jou hy hom sy haar ons hulle dit
determiners: die
