speakers_of_book:
  title: Who speaks in a book
  description: number is books.number.
  sql: |-
    select distinct speaker from speeches
    where id between :number * 10000000000 and :number * 10000000000 + 9999999999

all_speakers:
  title: Who speaks in any book
  sql: select distinct speaker from speeches

section_titles_of_book:
  title: The titles of a book's sections
  description: number is books.number.
  sql: |-
    select distinct title from sections
    where id between :number * 10000000000 and :number * 10000000000 + 9999999999 and title != ''
