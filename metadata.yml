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
