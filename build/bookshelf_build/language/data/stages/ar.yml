number_words: الأول/الاول الثاني الثالث الرابع الخامس السادس السابع الثامن التاسع عشر/العاشر
number_endings: ة
division_words:
  part: الجزء الباب
  chapter: الفصل فصل
matter_titles:
  contents: الفهرس|المحتويات
matter_keywords:
  introduction: مقدمة
