search_passages:
  title: Search the text
  description: >-
    Passages ranked by bm25. Each further hit from one book counts for less, so that no book
    crowds out the rest. mode is empty for all words, "keywords" to ignore small words, or "any".
  sql: |-
    with chosen as materialized (
      select value as number
      from json_each(books_where(:book_id, :author, :tag, :series, :language, :format))
    ), found as materialized (
      select rowid as id, -rank as score from passages_fts
      where passages_fts match match_query(:query, :mode)
        and rowid >= (select min(number) * 1000000 from chosen)
        and rowid < (select max(number) * 1000000 + 1000000 from chosen)
        and rowid / 1000000 in chosen
      limit 50000
    ), bar as (
      -- If enough books each have a hit above this, nothing below it can reach the page.
      select max(score) as score from found group by id / 1000000 order by 1 desc
      limit 1 offset coalesce(nullif(:limit, ''), 10) + coalesce(nullif(:offset, ''), 0)
    ), best as (
      select id, score / (
        1 + iif(:mode = 'any', 0.1, 0.5)
          * (row_number() over (partition by id / 1000000 order by score desc) - 1)
      ) as score
      from found where score >= coalesce((select score from bar), 0) order by 2 desc, id
      limit coalesce(nullif(:limit, ''), 10) offset coalesce(nullif(:offset, ''), 0)
    )
    select id, book_id, n, page, text, score, (select count(*) from found) as total
    from best cross join passages using (id)
    order by score desc, id

facet_counts:
  title: Count by facet
  description: >-
    The commonest values of each facet. With text, it counts the passages that match; otherwise
    the books, which query narrows by their metadata.
  sql: |-
    with hits as materialized (
      select rowid / 1000000 as number, count(*) as passages from passages_fts
      where :text != '' and passages_fts match match_query(:text, :mode)
      group by 1
    ), chosen as materialized (
      select authors, tags, series, language, format, coalesce(passages, 1) as weight
      from (select * from hits union all select number, null from books where :text = '')
        cross join books using (number)
      where (:status = '' or status = :status)
        and (:query = '' or number in (
          select rowid from books_fts where books_fts match book_query(:query)
        ))
        and +number in (
          select value
          from json_each(books_where(:book_id, :author, :tag, :series, :language, :format))
        )
    ), counted as (
      select facet, value, sum(weight) as count,
        row_number() over (partition by facet order by sum(weight) desc, value) as place
      from (
        select 'author' as facet, value, weight from chosen, json_each(authors)
        union all select 'tag', value, weight from chosen, json_each(tags)
        union all select 'series', series, weight from chosen
        union all select 'language', language, weight from chosen
        union all select 'format', format, weight from chosen
      )
      where value is not null group by facet, value
    )
    select facet, value, count from counted where place <= 30 order by facet, place

passages_matching:
  title: Passages that match index expressions
  description: >-
    Ids in the order of the shelf, for each FTS5 expression in a JSON array such as
    ["whale", "\"white whale\""]. The concordance and the quotation check start here.
  sql: |-
    with chosen as materialized (
      select value as number
      from json_each(books_where(:book_id, :author, :tag, :series, :language, :format))
    )
    select wanted.value as expression, (
      select json_group_array(rowid) from (
        select rowid from passages_fts
        where passages_fts match wanted.value
          and rowid >= (select min(number) * 1000000 from chosen)
          and rowid < (select max(number) * 1000000 + 1000000 from chosen)
          and rowid / 1000000 in chosen
        limit coalesce(nullif(:limit, ''), 100)
      )
    ) as ids
    from json_each(nullif(:expressions, '')) as wanted

word_counts:
  title: How many passages hold each word
  description: words is a JSON array of folded words.
  sql: |-
    select word, sum(passages) as passages from words
    where word in (select value from json_each(nullif(:words, '')))
    group by word

word_languages:
  title: The languages of the index
  sql: |-
    with recursive found (language) as (
      select min(language) from words
      union all
      select (select min(language) from words where language > found.language)
      from found where language is not null
    )
    select language from found where language is not null

word_forms:
  title: The forms of a word
  description: 'stems is a JSON object of the word''s stem in each language, such as {"en": "run"}.'
  sql: |-
    select word, sum(passages) as passages from (
      select language, stem from words where word = :word
      union select key, value from json_each(nullif(:stems, ''))
    ) cross join words using (language, stem)
    group by word order by word = :word desc, 2 desc, word limit 24

words_like:
  title: Words that start alike and are about as long
  description: Where spelling suggestions come from.
  sql: |-
    select word, passages from words
    where word >= substr(:word, 1, 2) and word < substr(:word, 1, 2) || char(1114111)
      and abs(length(word) - length(:word)) <= 2
