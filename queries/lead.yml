passages_between:
  title: Passages from one id to another
  sql: |-
    select passages.*, chapters.title as chapter_title, books.title as book_title,
      authors, language, characters, substr(sha256, 1, 12) as key
    from passages
      cross join chapters using (book_id, n)
      cross join books on books.id = book_id
    where passages.id between :first and :last
    order by passages.id

passage_at:
  title: The passage at a place in a book
  description: position is a count of characters, as in the second part of a ref.
  sql: |-
    select id from passages where book_id = :book_id and start <= :position
    order by start desc limit 1

chapters_of_book:
  title: A book's chapters
  sql: |-
    select n, title, kind, tokens, summary, first_page, start, coalesce(
      lead(start) over (order by n), (select characters from books where id = :book_id)
    ) as stop, count(*) over () as total
    from chapters where book_id = :book_id order by n
    limit coalesce(nullif(:limit, ''), -1) offset coalesce(nullif(:offset, ''), 0)

book_by_id:
  title: A book's record
  sql: |-
    select *, exists (select 1 from covers where book_id = id) as has_cover
    from books where id = :book_id

book_by_key:
  title: The book that a ref belongs to
  sql: select id from books where sha256 >= :key and sha256 < :key || 'g' and :key != ''

quality_of_book:
  title: A book's quality
  sql: select * from quality where book_id = :book_id

warnings_of_book:
  title: A book's warnings
  sql: select code, message, hard from warnings where book_id = :book_id order by rowid

cover_of_book:
  title: A book's cover
  sql: select jpeg from covers where book_id = :book_id

passage_with_note:
  title: The passage that holds a note
  description: number is the 3 of a note call such as [^3].
  sql: |-
    select id, n, start, text from passages
    where book_id = :book_id and instr(char(10) || text, char(10) || '[^' || :number || ']: ')
    limit 1
