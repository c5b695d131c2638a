list_books:
  title: List books
  description: sort is title, author, series, published, rating, length, added or relevance.
  sql: |-
    with matched as materialized (
      select rowid as number, bm25(books_fts, 10, 8, 4, 3, 10, 1) as rank from books_fts
      where :query != '' and books_fts match book_query(:query)
    ), listed as materialized (
      select number, title_sort, case :sort
        when 'author' then nullif(author_sort, '')
        when 'series' then lower(series) || printf(' %012.2f', series_index)
        when 'published' then published
        when 'rating' then -rating
        when 'length' then -tokens
        when 'added' then -number
        when 'relevance' then rank
      end as place
      from books left join matched using (number)
      where (:query = '' or rank is not null)
        and (:status = '' or status = :status)
        and number in (
          select value
          from json_each(books_where(:book_id, :author, :tag, :series, :language, :format))
        )
    )
    select id, title, authors, tags, series, series_index, language, published, isbn, format,
      status, chapters, tokens, calibre_id,
      exists (select 1 from covers where book_id = id) as has_cover,
      (select count(*) from listed) as total
    from (
      select number, place from listed order by place nulls last, title_sort, number
      limit coalesce(nullif(:limit, ''), 50) offset coalesce(nullif(:offset, ''), 0)
    ) cross join books using (number)
    order by place nulls last, title_sort, number

books_where:
  title: Filter books
  description: >-
    The filters of every operation; the SQL function books_where() runs this query. An author is
    a whole name or, if nobody has that name, some of its words.
  sql: |-
    select json_group_array(number) as numbers from books
    where (:book_id = '' or id = :book_id)
      and (:author = '' or id in (
        select book_id from authors cross join book_authors on author_id = authors.id
        where iif(
          exists (select 1 from authors where name = :author),
          name = :author,
          has_words(name, :author)
        )
      ))
      and (:tag = '' or id in (
        select book_id from tags cross join book_tags on tag_id = tags.id
        where casefold(name) = casefold(:tag)
      ))
      and (:series = '' or casefold(series) = casefold(:series))
      and (:language = '' or language = lower(:language))
      and (:format = '' or format = lower(:format))

books_named:
  title: Books that a name could mean
  description: By the start of the id, by ISBN, or by words in the metadata.
  sql: |-
    select id, title, title_sort, isbn from books
    where (id >= :name and id < :name || char(1114111))
      or number in (select rowid from books_fts where books_fts match book_query(:name))
    order by id

book_titles:
  title: Every id and title
  sql: select id, title from books order by id
