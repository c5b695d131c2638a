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
    select id, number, title, title_sort, authors, isbn from books
    where (id >= :name and id < :name || char(1114111))
      or number in (select rowid from books_fts where books_fts match book_query(:name))
    order by id

book_titles:
  title: Every id and title
  sql: select id, title from books order by id

books_with_title_words:
  title: Books whose titles hold some words
  description: words is an FTS5 expression of folded words, such as "tom" AND "sawyer".
  sql: |-
    select id, number, title, authors, language from books
    where number in (
      select rowid from books_fts where :words != '' and books_fts match 'title: (' || :words || ')'
    )
    order by id

author_names:
  title: Every author's name
  sql: select json_group_array(name) as names from authors

books_by_names:
  title: Books by these authors
  description: names is a JSON array of names, each exactly as the library holds it.
  sql: |-
    with wanted as (select value from json_each(nullif(:names, '')))
    select id, number from books where id in (
      select book_id from authors cross join book_authors on author_id = authors.id
      where name in wanted
    )
    order by id

books_with_value:
  title: Books with a tag, series, language or format
  sql: |-
    select number from books where :facet = 'tag' and id in (
      select book_id from tags cross join book_tags on tag_id = tags.id
      where casefold(name) = casefold(:value)
    )
    union all select number from books
    where :facet = 'series' and series is not null and casefold(series) = casefold(:value)
    union all select number from books where :facet = 'language' and language = lower(:value)
    union all select number from books where :facet = 'format' and format = lower(:value)

facet_values:
  title: Every value of a facet
  description: Where the suggestions for a filter that fits no book come from.
  sql: |-
    select name as value from authors where :facet = 'author'
    union select name from tags where :facet = 'tag'
    union select series from books where :facet = 'series' and series is not null
    union select language from books where :facet = 'language' and language is not null
    union select format from books where :facet = 'format' and format is not null

book_numbers:
  title: Every book's number
  sql: select json_group_array(number) as numbers from books
