question_words: wann warum weshalb welche welcher welches wem wen wer wie wieso wo woher wohin
small_words: >
  aber als am an auch auf aus bei das dass dem den der des die du ein eine einem einen einer er es
  für hat hatte ich ihr im in ist mit nach nicht oder sein seine sich sie sind über um und von war
  was wird wurde zu zum zur
overview_questions:
  - worum geht es in (.+)
  - wovon handelt (.+)
this_book: [es, diesem buch, dieses buch, dem buch, das buch]
