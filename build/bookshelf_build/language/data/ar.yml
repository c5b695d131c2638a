english_name: Arabic
script: arabic
commonest_words: في من على أن إلى عن التي لا ما هذا

number_words: الأول/الاول/الأولى الثاني الثالث الرابع الخامس السادس السابع الثامن التاسع عشر/العاشر
number_endings: ة
division_words:
  part: الجزء الباب
  chapter: الفصل فصل
matter_titles:
  contents: الفهرس|المحتويات
matter_keywords:
  introduction: مقدمة

negation_pattern: '\b[وفا]{0,2}(?:لا|لم|لن|ما|لما|ليس\w{0,3}|لست\w{0,2}|لسنا|ب?غير|ب?دون|بلا|عدم|لئلا|ليلا|كلا|قط|ابدا)\b'
negations: لا لم لن
forward_negations: لا لم لن ولا ولم ولن ما وما دون بدون بلا غير
pronouns: أنا أنت هو هي نحن أنتم هم هن هما
