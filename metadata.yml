# Datasette's description of a library. The plugin applies it to every Bookshelf database,
# whatever the file is called. The operations run these very queries, by name.
databases:
  library:
    description: Books stored as Markdown passages, with a full-text index.
    tables:
      books:
        description: One row for each book.
        label_column: title
        sort: title_sort
        facets:
          - array: authors
          - array: tags
          - language
          - format
          - status
        columns:
          id: An author-title slug. It never changes once given.
          authors: A JSON array of names.
          tags: A JSON array of names.
          language: An ISO 639 code.
          isbn: Always in 13 digits.
          identifiers: A JSON object of other identifiers, by scheme.
          rating: Out of 5.
          format: The format that the text was read from.
          status: ok, review (stored with a warning) or no_text (metadata only).
          tokens: The o200k_base count of the whole text.
          calibre_id: The record's number in Calibre.
          sha256: The hash of the source file. Its first 12 digits start each ref.
          number: passages.id / 1000000, and the rowid of books_fts.
      authors:
        description: Each author's name, once.
        label_column: name
      book_authors:
        description: Who wrote which book, in the order of the title page.
      tags:
        description: Each subject or Calibre tag, once.
        label_column: name
      book_tags:
        description: Which book has which tag.
      covers:
        description: A small JPEG for each book that has a cover.
      chapters:
        description: The chapters that a reader sees in the contents. Their text is in chapter_text.
        facets: [kind]
        columns:
          "n": The chapter's number. 0 is the front matter.
          kind: front, body, back or notes.
          tokens: The o200k_base count of the chapter's Markdown.
          summary: Its first paragraph of at least 15 tokens, clipped to 300 characters.
          first_page: The printed page on which it starts.
          start: How many characters of the book come before it.
      chapter_text:
        description: Whole chapters as Markdown, joined from their passages.
      passages:
        description: The text, in rows of about 1,000 characters. Joined in order, they are the book.
        columns:
          id: books.number × 1000000, plus the position in the book.
          "n": The chapter.
          paragraph: The paragraph of the chapter in which the passage starts.
          page: The printed page on which it starts.
          start: How many characters of the book come before it.
          text: Markdown, in which [p. 42] is a page turn and [^3] a note call.
      quality:
        description: How well each book was read, as a score and its five parts, from 0 to 1.
        sort: score
      warnings:
        description: What is doubtful about a book, and what to do.
        facets: [code]
        columns:
          hard: 1 if this alone keeps the book from being ok.
      words:
        description: Every folded word, with its stem and how many passages hold it.
      passages_fts:
        description: The index of folded words. Search it with match_query(), as search_passages does.
      books_fts:
        description: The index of folded metadata. Search it with book_query(), as list_books does.

    queries:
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

      books_by_calibre_id:
        title: The book that has a number in Calibre
        sql: select id from books where calibre_id = :calibre_id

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

      quality_of_book:
        title: A book's quality
        sql: select * from quality where book_id = :book_id

      warnings_of_book:
        title: A book's warnings
        sql: select code, message, hard from warnings where book_id = :book_id order by rowid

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
