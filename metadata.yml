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
          contributors: A JSON array of {name, role}, such as translators and editors.
          bibliographic: A JSON object of what only a citation needs, by its CSL name.
          guessed: A JSON array of the fields that the file does not state.
          added: When Calibre took the book in.
          other_formats: A JSON array of the other formats that Calibre holds it in.
          work: The same for files that hold the same text. A translation is another work.
          read_by_format: The library format of the version that read the book.
          number: passages.id / 1000000, and the rowid of books_fts.
      authors:
        description: Each author's name, once.
        label_column: name
      book_authors:
        description: Who wrote which book, in the order of the title page.
      contributors:
        description: Who translated, edited or illustrated which book.
        facets: [role]
      custom_values:
        description: The values of those custom columns of Calibre that the config names.
        facets: [name]
      tags:
        description: Each subject or Calibre tag, once.
        label_column: name
      book_tags:
        description: Which book has which tag.
      covers:
        description: A small JPEG for each book that has a cover.
        sortable_columns: [book_id]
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
          text: Markdown, in which [p. 42] is a page turn, [§ 5:5] a verse or line, and [^3] a note call.
      sections:
        description: Parts, chapters, scenes, poems and subsections, at every depth.
        facets: [kind]
        columns:
          id: books.number × 10000000000, plus the section's position in the book.
          start: How many characters of the book come before it.
          stop: The same for its end.
          kind: text, or apparatus such as introduction, notes, contents, index or licence.
          author: Whose it is, where the book names somebody for this section.
      speeches:
        description: Who speaks which characters of a play or a dialogue.
        columns:
          id: books.number × 10000000000, plus start.
      asides:
        description: Speakers' names and stage directions, which a quotation may run across.
        columns:
          id: books.number × 10000000000, plus start.
      citable:
        description: The reference of each verse, line, scene or numbered section, such as Matthew 5:5.
        columns:
          id: books.number × 10000000000, plus start.
      cautions:
        description: Ranges whose words are not the author's, come from OCR or may be misread.
        facets: [code]
      figures:
        description: Each figure's caption, and its picture unless the library was built without.
        sortable_columns: [book_id, number, start, caption, media_type]
        columns:
          number: The 7 of (figure:7) in the text.
      quality:
        description: How well each book was read, as a score and its five parts, from 0 to 1.
        sort: score
      warnings:
        description: What is doubtful about a book, and what to do.
        facets: [code]
        columns:
          hard: 1 if this alone keeps the book from being ok.
      explanations:
        description: Which rule chose a book's chapters, title, pages and references.
      former_texts:
        description: The keys that began a book's refs before its text was replaced.
        columns:
          moves: JSON, with [start, stop, distance] for each run of the first text that is unchanged.
      removed_books:
        description: The SHA-256 of each removed id, so that it never comes to mean another book.
      copies:
        description: The books that hold the same text as another, by books.number, the best first.
      fingerprints:
        description: Hashes of a few runs of each book's words, by which its copies are recognised.
      repeated_passages:
        description: The passages that a better copy of their work also holds.
      passages_fts_words:
        description: Each word of the index, with the passage and the place where it stands.
        hidden: true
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
          In place of the query, find gives an FTS5 expression, and in place of the filters a JSON array
          of books' numbers. without is a JSON array of passages' ids to leave out. With among, only so
          many of the best are considered, and the rows are still right if all are above least_score.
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
            order by 2 desc limit coalesce(nullif(:among, ''), -1)
          ), bar as (
            -- If enough books each have a hit above this, nothing below it can reach the page.
            select max(score) as score from found group by id / 1000000 order by 1 desc
            limit 1 offset coalesce(nullif(:limit, ''), 10) + coalesce(nullif(:offset, ''), 0)
          ), best as (
            -- Ties go by the file's hash, so that a book's place on the shelf never matters.
            select found.id, score / (
              1 + coalesce(nullif(:crowding, ''), 0.5)
                * (row_number() over (partition by number order by score desc, found.id) - 1)
            ) as score, sha256
            from found cross join books on number = found.id / 1000000
            where score >= coalesce((select score from bar), 0)
            order by 2 desc, sha256, 1
            limit coalesce(nullif(:limit, ''), 10) offset coalesce(nullif(:offset, ''), 0)
          )
          select id, book_id, n, page, text, score, (select count(*) from found) as total, kind,
            (select min(score) from found) as least_score
          from best cross join passages using (id) cross join chapters using (book_id, n)
          order by score desc, sha256, id

      matches_in_all:
        title: Count a search's passages
        description: >-
          expression is for FTS5, and books and without are as in search_passages. ids has the passages
          that a better copy holds too, unless one of words (a JSON array such as [" whale "]) is in
          this copy alone. numbers has the books with any other match.
        sql: |-
          select count(*) as passages, json_group_array(id) filter (where is_repeated) as ids,
            json_group_array(distinct id / 1000000) filter (where not is_repeated) as numbers
          from (
            select rowid as id, case when rowid / 1000000 in (select number from copies) then exists (
              select 1 from repeated_passages where id = passages_fts.rowid and not exists (
                select 1 from json_each(nullif(:words, '')) where instr(' ' || own_words || ' ', value)
              )
            ) else 0 end as is_repeated
            from passages_fts
            where :expression != '' and passages_fts match :expression
              and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
              and (:books = '' or rowid / 1000000 in (select value from json_each(:books)))
              and (:without = '' or +rowid not in (select value from json_each(:without)))
            limit -1 -- so that is_repeated is worked out once
          )

      matches_by_book:
        title: Count a search's passages in each book
        description: expression is for FTS5, and books and without are as in search_passages.
        sql: |-
          select rowid / 1000000 as number, count(*) as passages from passages_fts
          where :expression != '' and passages_fts match :expression
            and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
            and (:books = '' or rowid / 1000000 in (select value from json_each(:books)))
            and (:without = '' or +rowid not in (select value from json_each(:without)))
          group by 1

      facet_counts:
        title: Count by facet
        description: >-
          The commonest values of each facet. With text, it counts the passages that match; otherwise
          the books, which query narrows by their metadata. Copies of one work all count.
        sql: |-
          with hits (number, weight) as materialized (
            select rowid / 1000000, count(*) from passages_fts
            where :text != '' and passages_fts match match_query(:text, :mode) group by 1
            union all select number, 1 from books where :text = ''
          ), chosen as materialized (
            select authors, tags, series, language, format, other_formats, weight
            from hits cross join books using (number)
            where (:status = '' or status = :status)
              and (:query = '' or number in (
                select rowid from books_fts where books_fts match book_query(:query)
              ))
              and (:book_id || :author || :tag || :series || :language || :format = ''
                or +number in (select value from json_each(
                  books_where(:book_id, :author, :tag, :series, :language, :format)
                )))
          ), counted as (
            select facet, value, sum(weight) as count,
              row_number() over (partition by facet order by sum(weight) desc, value) as place
            from (
              select 'author' as facet, value, weight from chosen, json_each(authors)
              union all select 'tag', value, weight from chosen, json_each(tags)
              union all select 'series', series, weight from chosen
              union all select 'language', language, weight from chosen
              union all select 'format', format, weight from chosen
              union all select 'format', lower(value), weight from chosen, json_each(other_formats)
              where lower(value) != format
            )
            where value is not null group by facet, value
          )
          select facet, value, count from counted where place <= 30 order by facet, place

      passages_matching:
        title: Passages that match index expressions
        description: >-
          Ids in the order of the shelf, for each FTS5 expression in a JSON array such as
          ["whale", "\"white whale\""]. first and last bound the ids, and books is a JSON array of
          numbers. A limit of -1 gives them all.
        sql: |-
          select wanted.value as expression, (
            select json_group_array(rowid) from (
              select rowid from passages_fts
              where passages_fts match wanted.value
                and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
                and (:books = '' or rowid / 1000000 in (select value from json_each(:books)))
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
            authors, language, status, characters, work, number, substr(sha256, 1, 12) as key,
            number in (select number from copies) as has_copies
          from passages
            cross join chapters using (book_id, n)
            cross join books on books.id = book_id
          where passages.id between :first and :last
          order by passages.id

      other_copies:
        title: The other copies of a book, the best first
        description: number is books.number.
        sql: |-
          select books.id as book_id, number,
            exists (select 1 from chapters where book_id = books.id and first_page != '') as has_pages
          from (
            select number, place from copies
            where work = (select work from copies where number = :number) and number != :number
            order by place limit coalesce(nullif(:limit, ''), -1)
          ) cross join books using (number) order by place

      passages_with_most_words:
        title: The passages of some books that have the most of some words
        description: >-
          words is a JSON array of folded words, and books one of numbers. It is quick only for rare
          words.
        sql: |-
          with chosen as materialized (select value as number from json_each(nullif(:books, '')))
          select passages_fts.rowid as id, count(*) as words
          from json_each(nullif(:words, '')) as word cross join passages_fts
          where passages_fts match '"' || word.value || '"'
            and passages_fts.rowid >= (select min(number) * 1000000 from chosen)
            and passages_fts.rowid < (select max(number) * 1000000 + 1000000 from chosen)
            and passages_fts.rowid / 1000000 in chosen
          group by 1 order by 2 desc, 1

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
          ranges is a JSON array of [first word, last word], folded, and books one of numbers, or empty
          for all. counts is a JSON array of [a passage's id, its count] for one book.
        sql: |-
          with ranges (low, high) as materialized (
            select json_extract(value, '$[0]'), json_extract(value, '$[1]') from json_each(nullif(:ranges, ''))
          )
          select doc / 1000000 as number, json_group_array(json_array(doc, count)) as counts from (
            select doc, count(*) as count from ranges cross join passages_fts_words
            where term between low and high
              and (:books = '' or doc / 1000000 in (select value from json_each(:books)))
            group by doc
          ) group by 1

      passages_by_book:
        title: The passages that match an index expression, by book
        description: books is a JSON array of numbers, or empty for all. passages is one of ids.
        sql: |-
          select rowid / 1000000 as number, json_group_array(rowid) as passages from passages_fts
          where :expression != '' and passages_fts match :expression
            and rowid between coalesce(nullif(:first, ''), 0) and coalesce(nullif(:last, ''), 1 << 62)
            and (:books = '' or rowid / 1000000 in (select value from json_each(:books)))
          group by 1

      book_with_chapters:
        title: A book, with the passages of its chapters
        description: >-
          number is books.number. ranges is a JSON array of [n, title, first passage, last passage].
        sql: |-
          select id, title, authors, characters, copies.work, place, (
            select json_group_array(json_array(n, title, first_passage, last_passage))
            from chapters where book_id = books.id
          ) as ranges
          from books left join copies using (number) where number = :number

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

      some_books:
        title: Some of the books, in the order of their files' hashes
        description: books is a JSON array of numbers, or empty for the whole library.
        sql: |-
          select id, number, sha256 from books where :books = ''
          union all select id, number, sha256 from books
          where number in (select value from json_each(nullif(:books, '')))
          order by sha256 limit coalesce(nullif(:limit, ''), 10)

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

      books_by_value:
        title: The books that have each value of a facet
        description: >-
          facet is author, tag, series, language, format, status or custom. ids has the books' numbers.
        sql: |-
          with valued (custom_column, value, number) as (
            select null, value, number from books, json_each(authors) where :facet = 'author'
            union all select null, value, number from books, json_each(tags) where :facet = 'tag'
            union all select null, series, number from books where :facet = 'series'
            union all select null, language, number from books where :facet = 'language'
            union all select null, status, number from books where :facet = 'status'
            union all select null, format, number from books where :facet = 'format'
            union all select null, lower(value), number from books, json_each(other_formats)
            where :facet = 'format' and other_formats != '[]'
            union all select name, value, number from custom_values cross join books on id = book_id
            where :facet = 'custom'
          )
          select custom_column, value, json_group_array(number) as ids from valued
          where value is not null group by 1, 2

      book_numbers:
        title: The numbers of the books in a list
        description: The parameters are those of list_books.
        sql: |-
          select json_group_array(number) as ids from books
          where (:status = '' or status = :status)
            and (:query = '' or +number in (
              select rowid from books_fts where books_fts match book_query(:query)
            ))
            and (:book_id || :author || :tag || :series || :language || :format || :custom = ''
              or +number in (select value from json_each(
                books_where(:book_id, :author, :tag, :series, :language, :format, :custom)
              )))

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

      books_with_copies:
        title: The books that share their work with another, the better copies first
        sql: |-
          select number, books.work from books left join copies using (number)
          where books.work in (select work from books group by work having count(*) > 1)
          order by place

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

      quotation_shortlist:
        title: Passages with a margin of their neighbours
        description: >-
          ids is a JSON array of passage ids. margin counts characters on either side, which are taken
          from at most so many neighbours.
        sql: |-
          select own.id, coalesce((
              select substr(group_concat(text, ''), -:margin) from passages
              where id between own.id - :neighbours and own.id - 1
            ), '') || own.text || coalesce((
              select substr(group_concat(text, ''), 1, :margin) from passages
              where id between own.id + 1 and own.id + :neighbours
            ), '') as text,
            exists (
              select 1 from citable
              where id between own.id / 1000000 * 10000000000 and (own.id / 1000000 + 1) * 10000000000 - 1
            ) as is_citable
          from json_each(nullif(:ids, '')) as wanted cross join passages as own on own.id = wanted.value

      characters_by_language:
        title: How much text there is in each language
        description: book_ids is a JSON array of the books to count, or empty for all.
        sql: |-
          select language, sum(characters) as characters from (
            select language, characters from books where :book_ids = ''
            union all select language, characters from books
            where id in (select value from json_each(nullif(:book_ids, '')))
          ) group by language

      works_matching:
        title: Works whose text matches an index expression
        description: Copies of one work count once.
        sql: |-
          select distinct coalesce(work, id) as work
          from passages_fts cross join books on number = passages_fts.rowid / 1000000
          where :expression != '' and passages_fts match :expression
          limit coalesce(nullif(:limit, ''), 100)

      count_without_text:
        title: How many books have no text to search
        description: book_ids is a JSON array of the books to count among, or empty for all.
        sql: |-
          select iif(:book_ids = '', (select count(*) from books where characters = 0), (
            select count(*) from books
            where id in (select value from json_each(nullif(:book_ids, ''))) and characters = 0
          )) as books

      speakers_of_book:
        title: Who speaks in a book
        description: number is books.number.
        sql: |-
          select distinct speaker from speeches
          where id between :number * 10000000000 and :number * 10000000000 + 9999999999

      all_speakers:
        title: Every speaker, with the books that they speak in
        sql: |-
          select speaker, json_group_array(book_id) as ids
          from (select distinct book_id, speaker from speeches) group by speaker

      section_titles_of_book:
        title: The titles of a book's sections
        description: number is books.number.
        sql: |-
          select distinct title from sections
          where id between :number * 10000000000 and :number * 10000000000 + 9999999999 and title != ''

      books_by_calibre_id:
        title: The book that has a number in Calibre
        sql: select id from books where calibre_id = :calibre_id

      books_to_review:
        title: Books by quality, those that need review first
        description: status can be review or ok.
        sql: |-
          with scored as materialized (
            select id, status = 'ok' as is_ok, score, title_sort from books cross join quality on book_id = id
            where :status = '' or status = :status
          )
          select id, title, authors, format, status, quality.score,
            coverage, structure, garbage, encoding, dehyphenation, (select count(*) from scored) as total
          from (
            select * from scored order by is_ok, score, title_sort, id
            limit coalesce(nullif(:limit, ''), 50) offset coalesce(nullif(:offset, ''), 0)
          ) as page cross join books using (id) cross join quality on book_id = id
          order by is_ok, page.score, page.title_sort, id

      earlier_texts:
        title: Texts that a book had before
        description: By the book's id, or by the key that starts a ref.
        sql: select * from former_texts where book_id = :book_id or key = :key
