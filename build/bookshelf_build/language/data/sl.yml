negations: >
  ne ni niti brez nikoli nikdar nič ničesar nihče nikogar nikomur nikjer nikamor nikakor nisem nisi
  nisva nista nismo niste niso komaj
negation_pattern: '\b(?:nima|noce|noben)\w*'
forward_negations: ne niti brez
pronouns: jaz ti on ona ono mi vi oni njega njo njih
