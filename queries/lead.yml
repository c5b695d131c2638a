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

structure_between:
  title: Sections, speeches, references and cautions in a range
  description: number is books.number. start and stop count characters of the book.
  sql: |-
    with book (first) as (select :number * 10000000000)
    select 'section' as what, start, stop, title, kind, author from book, sections
    where id between first and first + 9999999999 and start < :stop and stop > :start
    union all
    select 'caution', start, stop, code, null, null from book, cautions
    where id between first and first + 9999999999 and start < :stop and stop > :start
    union all
    select 'speech', start, stop, speaker, null, null from book, speeches
    where id >= (
      select coalesce(max(id), first) from speeches where id between first and first + :start
    ) and id < first + :stop
    union all
    select 'reference', start, stop, reference, null, null from book, citable
    where id >= (
      select coalesce(max(id), first) from citable where id between first and first + :start
    ) and id < first + :stop

asides_between:
  title: Speakers' names and stage directions in a range
  description: number is books.number. start and stop count characters of the book.
  sql: |-
    with book (first) as (select :number * 10000000000)
    select start, stop, kind from book, asides
    where id >= (
      select coalesce(max(id), first) from asides where id between first and first + :start
    ) and id < first + :stop and stop > :start

references_of_book:
  title: A book's verses, lines and numbered sections
  description: number is books.number. Those whose reference starts with prefix are listed.
  sql: |-
    select start, stop, reference from citable
    where id between :number * 10000000000 and :number * 10000000000 + 9999999999
      and substr(reference, 1, length(:prefix)) = :prefix collate nocase

page_of_book:
  title: Where a printed page starts
  sql: |-
    select start + instr(text, '[p. ' || :page || ']') - 1 as start from passages
    where book_id = :book_id and instr(text, '[p. ' || :page || ']')
    order by passages.start

figure_of_book:
  title: A figure
  description: number is the 7 of (figure:7) in the text.
  sql: select * from figures where book_id = :book_id and number = :number

figures_between:
  title: The figures in a range
  sql: |-
    select number, picture is not null as has_picture from figures
    where book_id = :book_id and start >= :start and start < :stop

books_in_verses:
  title: Books that are cited by chapter and verse
  sql: |-
    select id from books where exists (
      select 1 from (
        select reference from citable
        where citable.id between number * 10000000000 and number * 10000000000 + 9999999999
        limit 5
      ) where instr(reference, ':')
    ) order by status != 'ok', characters desc
