search_passages:
  title: Search the text
  description: >-
    Passages ranked by bm25. Each further hit from one book counts for less, so that no book
    crowds out the rest. mode is empty for all words, "keywords" to ignore small words, or "any".
    In place of the query, find gives an FTS5 expression, and in place of the filters a JSON array
    of books' numbers. without is a JSON array of passages' ids to leave out.
  sql: |-
    with found as materialized (
      select rowid as id, -rank as score from passages_fts
      where passages_fts match iif(:expression != '', :expression, match_query(:query, :mode))
        and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
        and (:books = '' or rowid / 1000000 in (select value from json_each(:books)))
        and (:without = '' or +rowid not in (select value from json_each(:without)))
        and (:book_id || :author || :tag || :series || :language || :format = ''
          or rowid / 1000000 in (select value from json_each(
            books_where(:book_id, :author, :tag, :series, :language, :format)
          )))
    ), bar as (
      -- If enough books each have a hit above this, nothing below it can reach the page.
      select max(score) as score from found group by id / 1000000 order by 1 desc
      limit 1 offset coalesce(nullif(:limit, ''), 10) + coalesce(nullif(:offset, ''), 0)
    ), best as (
      select id, score / (
        1 + coalesce(nullif(:crowding, ''), 0.5)
          * (row_number() over (partition by id / 1000000 order by score desc, id) - 1)
      ) as score
      from found where score >= coalesce((select score from bar), 0) order by 2 desc, id
      limit coalesce(nullif(:limit, ''), 10) offset coalesce(nullif(:offset, ''), 0)
    )
    select id, book_id, n, page, text, score, (select count(*) from found) as total, kind
    from best cross join passages using (id) cross join chapters using (book_id, n)
    order by score desc, id

matches_by_book:
  title: Count a search's passages in each book
  description: >-
    expression is for FTS5. For a book that has a better copy, ids lists the passages which that
    copy holds too, unless one of words (a JSON array such as [" whale "]) is in this one alone.
  sql: |-
    select number, passages, work, place, iif(place > 0, (
      select json_group_array(id)
      from passages_fts cross join repeated_passages on id = passages_fts.rowid
      where passages_fts match :expression
        and passages_fts.rowid between number * 1000000 and number * 1000000 + 999999
        and not exists (
          select 1 from json_each(nullif(:words, '')) where instr(' ' || own_words || ' ', value)
        )
    ), '[]') as ids
    from (
      select rowid / 1000000 as number, count(*) as passages from passages_fts
      where :expression != '' and passages_fts match :expression
        and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
      group by 1
    ) left join copies using (number)

facet_counts:
  title: Count by facet
  description: >-
    The commonest values of each facet. With text, it counts the passages that match; otherwise
    the books, which query narrows by their metadata. In place of text, find gives matches, a JSON
    array of [a book's number, its passages, how many of them a better copy repeats]. forms is as
    in book_facets.
  sql: |-
    with hits (number, passages, repeats) as materialized (
      select json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
      from json_each(nullif(:matches, ''))
      union all select rowid / 1000000, count(*), 0 from passages_fts
      where :text != '' and passages_fts match match_query(:text, :mode) group by 1
      union all select number, 1, 0 from books where :text || :matches = ''
    ), chosen as materialized (
      select authors, tags, series, language, format, other_formats, number, passages, repeats,
        copies.work, place
      from hits cross join books using (number) left join copies using (number)
      where (:status = '' or status = :status)
        and (:query = '' or number in (
          select rowid from books_fts where books_fts match book_query(:query)
        ))
        and (:book_id || :author || :tag || :series || :language || :format = ''
          or +number in (select value from json_each(
            books_where(:book_id, :author, :tag, :series, :language, :format)
          )))
    ), forms as materialized (
      select key as form, value as name from json_each(nullif(:forms, ''))
    ), valued (facet, value, number, passages, repeats, work, place) as (
      select 'author', coalesce(name, value), number, passages, repeats, work, place
      from chosen cross join json_each(authors) left join forms on form = value
      union select 'tag', value, number, passages, repeats, work, place from chosen, json_each(tags)
      union select 'series', series, number, passages, repeats, work, place from chosen
      union select 'language', language, number, passages, repeats, work, place from chosen
      union select 'format', format, number, passages, repeats, work, place from chosen
      union select 'format', lower(value), number, passages, repeats, work, place
      from chosen, json_each(other_formats)
    ), folded as materialized (
      select *, iif(facet in ('tag', 'series'), casefold(value), value) as same
      from valued where value is not null
    ), counted as (
      -- Of the copies that have a value, the best counts whole, and the others without repeats.
      select facet, min(value) as value, sum(passages) as count from (
        select facet, same, min(value) as value, sum(passages - repeats) as passages
        from folded group by facet, same
        union all select facet, same, value, repeats from (
          select facet, same, value, repeats, min(place) from folded where work is not null
          group by facet, same, work
        )
      ) group by facet, same
    )
    select facet, value, count from (
      select *, row_number() over (partition by facet order by count desc, value) as place
      from counted
    ) where place <= 30 order by facet, place

passages_matching:
  title: Passages that match index expressions
  description: >-
    Ids in the order of the shelf, for each FTS5 expression in a JSON array such as
    ["whale", "\"white whale\""]. first and last bound the ids. A limit of -1 gives them all.
  sql: |-
    select wanted.value as expression, (
      select json_group_array(rowid) from (
        select rowid from passages_fts
        where passages_fts match wanted.value
          and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
          and (:book_id || :author || :tag || :series || :language || :format = ''
            or rowid / 1000000 in (select value from json_each(
              books_where(:book_id, :author, :tag, :series, :language, :format)
            )))
        limit coalesce(nullif(:limit, ''), 100)
      )
    ) as ids
    from json_each(nullif(:expressions, '')) as wanted

count_matches:
  title: How many passages match index expressions
  description: expressions is a JSON array of FTS5 expressions.
  sql: |-
    select wanted.value as expression,
      (select count(*) from passages_fts where passages_fts match wanted.value) as passages
    from json_each(nullif(:expressions, '')) as wanted

passage_texts:
  title: The text of some passages
  description: ids is a JSON array.
  sql: |-
    select passages.id, n, start, text, language
    from passages cross join books on books.id = book_id
    where passages.id in (select value from json_each(nullif(:ids, '')))
    order by passages.id

passages_between:
  title: Passages from one id to another
  sql: |-
    select passages.*, chapters.title as chapter_title, books.title as book_title,
      authors, language, characters, work, number, substr(sha256, 1, 12) as key,
      number in (select number from copies) as has_copies
    from passages
      cross join chapters using (book_id, n)
      cross join books on books.id = book_id
    where passages.id between :first and :last
    order by passages.id

places_in_copies:
  title: Where the other copies of a book have some words
  description: >-
    number is books.number, and probes a JSON array of FTS5 expressions. ids has the passages that
    match the first, two at most. Failing that, is_near says whether another one matches.
  sql: |-
    with others as materialized (
      select number, place, (
        select json_group_array(rowid) from (
          select rowid from passages_fts where passages_fts match json_extract(:probes, '$[0]')
            and rowid between number * 1000000 and number * 1000000 + 999999 limit 2
        )
      ) as ids
      from copies
      where work = (select work from copies where number = :number) and number != :number
      order by place limit coalesce(nullif(:limit, ''), -1)
    )
    select books.id as book_id, ids, iif(ids = '[]', exists (
      select 1 from json_each(:probes) as probe cross join passages_fts
      where key > 0 and passages_fts match probe.value
        and passages_fts.rowid between number * 1000000 and number * 1000000 + 999999
    ), 0) as is_near,
      exists (select 1 from chapters where book_id = books.id and first_page != '') as has_pages
    from others cross join books using (number) order by place

first_match:
  title: The first passage that matches an index expression
  description: >-
    books is a JSON array of numbers, or empty for the whole library. without is one of passages'
    ids to leave out.
  sql: |-
    select rowid as id from passages_fts
    where :expression != '' and passages_fts match :expression
      and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
      and (:books = '' or rowid / 1000000 in (select value from json_each(:books)))
      and (:without = '' or +rowid not in (select value from json_each(:without)))
    limit 1

occurrences_by_passage:
  title: How often each passage has some words
  description: >-
    ranges is a JSON array of [first word, last word], folded. counts is a JSON array of
    [a passage's id, its count] for one book.
  sql: |-
    select doc / 1000000 as number, json_group_array(json_array(doc, count)) as counts from (
      select doc, count(*) as count
      from json_each(nullif(:ranges, '')) cross join passages_fts_words
      where term between json_extract(value, '$[0]') and json_extract(value, '$[1]')
      group by doc
    ) group by 1

library_size:
  title: How large the library is
  description: The count of passages is an estimate, which is all that ranking needs.
  sql: select count(*) as books, cast(total(characters) / 1000 as integer) + 1 as passages from books

books_with_words:
  title: Books whose metadata matches an index expression
  description: title is folded.
  sql: |-
    select number, books_fts.title, books.authors, language
    from books_fts cross join books on number = books_fts.rowid
    where :expression != '' and books_fts match :expression
    limit coalesce(nullif(:limit, ''), -1)

first_books:
  title: The first of the books that are searched
  description: books is a JSON array of numbers, or empty for the whole library.
  sql: |-
    select id from books where :books = ''
    union all select id from books where number in (select value from json_each(nullif(:books, '')))
    limit coalesce(nullif(:limit, ''), 10)

chapter_ranges:
  title: The passages of a book's chapters
  description: number is books.number.
  sql: |-
    select n, title, kind, first_passage, last_passage from chapters
    where book_id = (select id from books where number = :number) order by n

headings_and_speakers:
  title: A book's headings, and who speaks in it
  description: number is books.number.
  sql: |-
    with book (first) as (select :number * 10000000000)
    select title from book, sections
    where id between first and first + 9999999999 and title is not null
    union select speaker from book, speeches where id between first and first + 9999999999

ranges_titled:
  title: The sections with some headings, and the speeches of some speakers
  description: number is books.number. titles is a JSON array of headings and speakers.
  sql: |-
    with book (first) as (select :number * 10000000000),
    wanted as (select value from json_each(nullif(:titles, ''))),
    ranges as (
      select book_id, title, start, stop, 0 as is_speech from book, sections
      where id between first and first + 9999999999 and title in wanted
      union all select book_id, speaker, start, stop, 1 from book, speeches
      where id between first and first + 9999999999 and speaker in wanted
    )
    select title, start, stop, is_speech, (
      select id from passages where book_id = ranges.book_id and start <= ranges.start
      order by start desc limit 1
    ) as first_passage, (
      select id from passages where book_id = ranges.book_id and start < max(ranges.stop, 1)
      order by start desc limit 1
    ) as last_passage
    from ranges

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

word_entries:
  title: Words, with their languages and stems
  description: words is a JSON array of folded words.
  sql: select * from words where word in (select value from json_each(nullif(:words, '')))

word_forms:
  title: The forms of a word
  description: >-
    stems is a JSON object with a stem, or an array of them, for each language: {"en": "run"}.
    The stems that word has in the library are added to them.
  sql: |-
    select word, passages, language, stem from (
      select language, stem from words where word = :word
      union select given.key, each.value from json_each(nullif(:stems, '')) as given,
        json_each(iif(given.type = 'array', given.value, json_array(given.value))) as each
    ) cross join words using (language, stem)
    order by word = :word desc, passages desc, word

words_starting:
  title: The words of a language that start alike
  sql: |-
    select word, stem from words
    where word >= :start and word < :start || char(1114111) and +language = :language

words_like:
  title: Words that start alike and are about as long
  description: Where spelling suggestions come from.
  sql: |-
    select word, passages from words
    where word >= substr(:word, 1, 2) and word < substr(:word, 1, 2) || char(1114111)
      and abs(length(word) - length(:word)) <= 2
