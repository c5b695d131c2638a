division_words:
  chapter: poglavlje

negations: >
  ne ni niti bez nikad nikada ništa niko nitko nikog nikoga nikom nikome nigde nigdje nikud nikamo
  nikako nipošto nije nisam nisi nismo niste nisu neću nećeš neće nećemo nećete jedva
negation_pattern: '\b(?:nema|nemoj|nikak|nijed|nicij)\w*'
forward_negations: ne ni niti bez
pronouns: ja ti on ona ono mi vi oni one njega nju njih njemu njoj
