cited_units:
  page: с стр
  volume: т
ibid_words: [там же]
citation_remarks: [курсив (?:мой|наш), 'указ\. соч']
citation_openers: [см]
comparison_openers: [ср]
secondhand_markers: [цит. по]
cited_translator_words: [пер]
title_small_words: в и на о
never_names: как когда не никогда но он она они
irregular_saying_verbs: пишет писал писала говорит говорил говорила замечает заметил утверждает сказал сказала
sayer_introducers: [по словам]
