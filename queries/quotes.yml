quotation_candidates:
  title: Passages that may hold a quotation
  description: >-
    Passage ids for each FTS5 expression in a JSON array such as ["\"white whale\""].
    book_ids is a JSON array of the books to search, or empty for all.
  sql: |-
    with chosen as materialized (
      select number from books where id in (select value from json_each(nullif(:book_ids, '')))
    )
    select wanted.value as expression, (
      select json_group_array(rowid) from (
        select rowid from passages_fts
        where passages_fts match wanted.value
          and rowid >= coalesce((select min(number) * 1000000 from chosen), 0)
          and rowid < coalesce((select (max(number) + 1) * 1000000 from chosen), 1 << 62)
          and (:book_ids = '' or rowid / 1000000 in chosen)
        limit coalesce(nullif(:limit, ''), 100)
      )
    ) as ids
    from json_each(nullif(:expressions, '')) as wanted

quotation_candidates_by_rank:
  title: The passages that best match an index expression
  description: book_ids is a JSON array of the books to search, or empty for all.
  sql: |-
    with chosen as materialized (
      select number from books where id in (select value from json_each(nullif(:book_ids, '')))
    )
    select rowid as id from passages_fts
    where passages_fts match coalesce(nullif(:expression, ''), '""')
      and rowid >= coalesce((select min(number) * 1000000 from chosen), 0)
      and rowid < coalesce((select (max(number) + 1) * 1000000 from chosen), 1 << 62)
      and (:book_ids = '' or rowid / 1000000 in chosen)
    order by bm25(passages_fts) limit coalesce(nullif(:limit, ''), 100)

quotation_shortlist:
  title: Passages with a margin of their neighbours
  description: ids is a JSON array of passage ids. margin counts characters on either side.
  sql: |-
    select own.id, coalesce(substr(earlier.text, -:margin, :margin), '') || own.text
      || coalesce(substr(later.text, 1, :margin), '') as text,
      exists (
        select 1 from citable
        where id between own.id / 1000000 * 10000000000 and (own.id / 1000000 + 1) * 10000000000 - 1
      ) as is_citable
    from json_each(nullif(:ids, '')) as wanted
      cross join passages as own on own.id = wanted.value
      left join passages as earlier on earlier.id = own.id - 1
      left join passages as later on later.id = own.id + 1

characters_by_language:
  title: How much text there is in each language
  description: searched counts only the books in book_ids, which is a JSON array, or empty for all.
  sql: |-
    select language, sum(characters) as characters, sum(characters * (
      :book_ids = '' or id in (select value from json_each(nullif(:book_ids, '')))
    )) as searched
    from books group by language

count_of_works:
  title: How many different works some books are
  description: numbers is a JSON array of books.number.
  sql: |-
    select count(distinct coalesce(work, id)) as works from books
    where number in (select value from json_each(nullif(:numbers, '')))

count_without_text:
  title: How many books have no text to search
  description: book_ids is a JSON array of the books to count among, or empty for all.
  sql: |-
    select count(*) as books from books where characters = 0
      and (:book_ids = '' or id in (select value from json_each(nullif(:book_ids, ''))))

books_in_review:
  title: Which of some books are marked for review
  description: book_ids is a JSON array.
  sql: |-
    select id from books
    where id in (select value from json_each(nullif(:book_ids, ''))) and status = 'review'
