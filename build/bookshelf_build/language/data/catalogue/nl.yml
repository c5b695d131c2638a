english_name: Dutch
script: latin
commonest_words: de het een en van dat niet ik hij zijn op te met
articles: de het een
title_joining_words: en of van
name_particles: van den der ten ter
byline_words: [door]
credit_words:
  translator: [vertaald]
credit_prepositions: door
