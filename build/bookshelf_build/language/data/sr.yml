english_name: Serbian
script: cyrillic
commonest_words: и у не на да се је од што за су као али
other_scripts: latin

negations: >
  ne ni niti bez nikad nikada ništa niko nitko nikog nikoga nikom nikome nigde nigdje nikud nikamo
  nikako nipošto nije nisam nisi nismo niste nisu neću nećeš neće nećemo nećete jedva не ни нити без
  никад никада ништа нико никог никога ником никоме нигде никуд нипошто није нисам ниси нисмо нисте
  нису нећу нећеш неће нећемо нећете једва
negation_pattern: '\b(?:nema|nemoj|nikak|nijed|nicij|нема|немој|никак|нијед|ничиј)\w*'
forward_negations: ne ni niti bez не ни нити без
pronouns: >
  ja ti on ona ono mi vi oni one njega nju njih njemu njoj ја ти он она оно ми ви они оне њега њу
  њих
