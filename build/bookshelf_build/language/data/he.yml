english_name: Hebrew
script: hebrew

division_words:
  part: חלק
  chapter: פרק

negations: אל אי
negation_pattern: '\b[ושכה]{0,3}(?:ל?לא|לוא|אין|אינ\w{1,3}|[במל]?בלי|ל?בלתי|בל|בלא|אף|מעולם|לעולם|שום|כלום|טרם|פן)\b|\bואל\b'
pronouns: אני אתה הוא היא אנחנו אתם הם הן אותו אותה אותם

attached_prefixes: ה ו ב כ ל מ ש וה וב וכ ול ומ וש שה שב שכ של שמ מה ומה שמה כש וכש כשה וכשה כשב ושה
