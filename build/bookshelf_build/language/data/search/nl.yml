question_words: hoe waar waarom wanneer wat welk welke wie
small_words: >
  aan als bij dat de deze die dit door een en er had heeft het hij ik in is je maar met naar niet of
  om op over te uit van voor was werd wordt ze zij zijn
overview_questions:
  - waar gaat (.+) over
this_book: [dit boek, het boek]
