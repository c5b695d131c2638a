books_by_calibre_id:
  title: The book that has a number in Calibre
  sql: select id from books where calibre_id = :calibre_id

books_to_review:
  title: Books by quality, those that need review first
  description: status can be review or ok.
  sql: |-
    select id, title, authors, format, status, score,
      coverage, structure, garbage, encoding, dehyphenation, count(*) over () as total
    from books join quality on book_id = id
    where :status = '' or status = :status
    order by status = 'ok', score, title_sort
    limit coalesce(nullif(:limit, ''), 50) offset coalesce(nullif(:offset, ''), 0)

earlier_texts:
  title: Texts that a book had before
  description: By the book's id, or by the key that starts a ref.
  sql: select * from former_texts where book_id = :book_id or key = :key
