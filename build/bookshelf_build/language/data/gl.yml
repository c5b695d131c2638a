negations: non nunca xamais nada ninguén nin ningún ningunha sen tampouco
negation_lookalikes: no
forward_negations: nin sen
pronouns: eu ti el ela eles elas nós vós
determiners: o a os as un unha
