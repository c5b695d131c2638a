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
