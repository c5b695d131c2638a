list_books:
  title: List books
  description: >-
    sort is title, author, series, published, rating, length, added or relevance. If grouped is
    set, each work is listed once, by its best copy.
  sql: |-
    with matched as materialized (
      select rowid as number, bm25(books_fts, 10, 8, 4, 3, 10, 1) as rank from books_fts
      where :query != '' and books_fts match book_query(:query)
    ), listed as materialized (
      -- With max(), SQLite takes the other columns from the row that has the maximum.
      select max(work is substr(sha256, 1, 12)), count(*) as files, number, title_sort, case :sort
        when 'author' then nullif(author_sort, '')
        when 'series' then lower(series) || printf(' %012.2f', series_index)
        when 'published' then published
        when 'rating' then -rating
        when 'length' then -tokens
        when 'added' then -coalesce(julianday(added), number)
        when 'relevance' then rank
      end as place
      from (select * from matched union all select number, null from books where :query = '')
        cross join books using (number)
      where (:status = '' or status = :status)
        and (:book_id || :author || :tag || :series || :language || :format || :custom = ''
          or number in (select value from json_each(
            books_where(:book_id, :author, :tag, :series, :language, :format, :custom)
          )))
      group by iif(:grouped = '', number, coalesce(work, number))
    )
    select id, title, authors, contributors, tags, series, series_index, language, published, isbn,
      format, other_formats, added, status, chapters, tokens, calibre_id, work,
      files - 1 as grouped_copies,
      exists (select 1 from covers where book_id = id) as has_cover,
      (select count(*) from listed) as total
    from (
      select number, place, files from listed order by place nulls last, title_sort, number
      limit coalesce(nullif(:limit, ''), 50) offset coalesce(nullif(:offset, ''), 0)
    ) cross join books using (number)
    order by place nulls last, title_sort, number

book_facets:
  title: Count books by facet
  description: >-
    The 30 commonest values of each facet, and how many values it has. A custom column's name
    follows a #. If grouped is set, copies of one work count once. forms is a JSON object that
    gives, for a form of an author's name, the form to count it under.
  sql: |-
    with chosen as materialized (
      select id, authors, tags, series, language, format, other_formats,
        iif(:grouped = '', number, coalesce(work, number)) as unit
      from books
      where (:status = '' or status = :status)
        and (:book_id || :author || :tag || :series || :language || :format || :custom = ''
          or number in (select value from json_each(
            books_where(:book_id, :author, :tag, :series, :language, :format, :custom)
          )))
        and (:query = '' or number in (
          select rowid from books_fts where books_fts match book_query(:query)
        ))
    ), forms as materialized (
      select key as form, value as name from json_each(nullif(:forms, ''))
    ), spellings as materialized (
      select name as spelling, min(name) over (partition by casefold(name)) as name from tags
    ), counted as materialized (
      select 'author' as facet, coalesce(name, value) as value, count(distinct unit) as count
      from chosen cross join json_each(authors) left join forms on form = value group by 2
      union all select 'tag', name, count(distinct unit)
      from chosen cross join json_each(tags) cross join spellings on spelling = value group by 2
      union all select 'series', min(series), count(distinct unit)
      from chosen where series is not null group by casefold(series)
      union all select 'language', language, count(distinct unit)
      from chosen where language is not null group by 2
      union all select 'format', format, count(distinct unit) from (
        select format, unit from chosen where format is not null
        union all select lower(value), unit from chosen, json_each(other_formats)
        where other_formats != '[]'
      ) group by 2
      union all select '#' || name, value, count(distinct unit)
      from custom_values cross join chosen on chosen.id = book_id group by name, value
    )
    select facet, value, count, facet_total from (
      select *, row_number() over ranked as place, count(*) over ranked as facet_total from counted
      window ranked as (
        partition by facet order by count desc, value
        rows between unbounded preceding and unbounded following
      )
    )
    where place <= 30 order by facet, place

books_where:
  title: Filter books
  description: The numbers of the books that pass the filters of every operation.
  sql: |-
    select books_where(:book_id, :author, :tag, :series, :language, :format, :custom) as numbers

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
  description: Of whole books, and of sections such as the stories in an anthology.
  sql: |-
    select json_group_array(name) as names from (
      select name from authors union select author from sections where author is not null
    )

books_by_names:
  title: Books by these authors
  description: names is a JSON array of names, each exactly as the library holds it.
  sql: |-
    with wanted as (select value from json_each(nullif(:names, '')))
    select id, number from books where id in (
      select book_id from authors cross join book_authors on author_id = authors.id
      where name in wanted
      union select book_id from sections where author is not null and author in wanted
    )
    order by id

signed_sections:
  title: The sections that name their own author
  description: >-
    books is a JSON array of numbers. first and last are the ids of a section's passages, and
    first_of_book and last_of_book those of its book's.
  sql: |-
    select number, authors, author, (
      select id from passages where book_id = books.id and start <= sections.start
      order by start desc limit 1
    ) as first, (
      select id from passages where book_id = books.id and start < max(sections.stop, 1)
      order by start desc limit 1
    ) as last,
      (select min(first_passage) from chapters where book_id = books.id) as first_of_book,
      (select max(last_passage) from chapters where book_id = books.id) as last_of_book
    from sections cross join books on books.id = sections.book_id
    where author is not null
      and sections.id / 10000000000 in (select value from json_each(nullif(:books, '')))

authors_of_parts:
  title: Who wrote only a part of one of these books
  description: >-
    books is a JSON array of numbers. These are the signers of sections, and the joint authors of
    books that have such sections.
  sql: |-
    with signed as materialized (
      select distinct author, book_id from sections where author is not null
        and id / 10000000000 in (select value from json_each(nullif(:books, '')))
    )
    select author as name from signed cross join books on id = book_id
    where authors != json_array(author)
    union select value from books, json_each(authors)
    where books.id in (select book_id from signed) and json_array_length(authors) > 1

books_with_value:
  title: Books with a tag, series, language, format or custom value
  sql: |-
    select number from books where :facet = 'tag' and id in (
      select book_id from tags cross join book_tags on tag_id = tags.id
      where casefold(name) = casefold(:value)
    )
    union all select number from books
    where :facet = 'series' and series is not null and casefold(series) = casefold(:value)
    union all select number from books where :facet = 'language' and language = lower(:value)
    union all select number from books where :facet = 'format' and (
      format = lower(:value)
      or exists (select 1 from json_each(other_formats) where lower(value) = lower(:value))
    )
    union all select number from books where :facet = 'custom' and id in (
      select book_id from custom_values where casefold(name || '=' || value) = casefold(:value)
    )

facet_values:
  title: Every value of a facet
  description: Where the suggestions for a filter that fits no book come from.
  sql: |-
    select name as value from authors where :facet = 'author'
    union select name from tags where :facet = 'tag'
    union select series from books where :facet = 'series' and series is not null
    union select language from books where :facet = 'language' and language is not null
    union select format from books where :facet = 'format' and format is not null
    union select name || '=' || value from custom_values where :facet = 'custom'

book_numbers:
  title: Every book's number
  sql: select json_group_array(number) as numbers from books

removed_book:
  title: Whether a book was removed
  description: key is the SHA-256 of the id, so that the file does not keep the book's name.
  sql: select id from removed_books where id = :key

copies_of_book:
  title: The other copies of a book's work
  sql: |-
    select id, title, format, status from books
    where work = (select work from books where id = :book_id) and id != :book_id
    order by id

custom_values_of_book:
  title: A book's custom columns
  sql: select name, value from custom_values where book_id = :book_id order by name, value

work_with_copies:
  title: A work that has several copies, if any has
  sql: select work from books where work is not null group by work having count(*) > 1 limit 1

faceted_values:
  title: All that the facets count
  description: While this stays the same, so do the counts of the whole shelf.
  sql: |-
    select
      (select group_concat(printf(
        '%s %s %s %Q %s %s %s %s', id, authors, tags, series, language, format, other_formats, work
      )) from books) as books,
      (select group_concat(printf('%s %Q %Q', book_id, name, value)) from custom_values) as custom
