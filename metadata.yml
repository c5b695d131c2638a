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
