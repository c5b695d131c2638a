
negations: não nunca jamais nada ninguém nem nenhum nenhuma nenhuns nenhumas sem tampouco sequer
negation_lookalikes: no
forward_negations: nem sem
affirming_phrases: [sem dúvida, não só]
words_within_negation: >
  um uma o a os as se me te lhe é era foi muito tão mais que creio acho verdade são está estava há
negating_determiners: nenhum nenhuma
clause_joiners: e mas ou porque quando
negating_prefixes: in im des anti
hyphenated_negations: não anti
pronouns: >
  eu mim tu ti ele ela eles elas nós vós você vocês lhe lhes seu sua seus suas dele dela isto isso
determiners: o a os as um uma seu sua este esta
editorial_remarks: [grifo meu, grifo nosso, grifos meus, grifos nossos]
multiplying_numbers: cem cento mil milhão milhões
abbreviations: sr sra dr dra prof pág cap
spelling_pairs: >
  accao/acao accoes/acoes actual/atual actor/ator activ/ativ optim/otim direct/diret direcc/direc
  object/objet project/projet exact/exat electric/eletric baptis/batis contacto/contato
  registo/registro
