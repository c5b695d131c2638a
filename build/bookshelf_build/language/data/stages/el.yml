division_words:
  part: μέρος
  book: βιβλίο
  chapter: κεφάλαιο κεφαλαιο
