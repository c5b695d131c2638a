-- The published tables. metadata.yml describes each column for Datasette's pages.

create table books (
    id text primary key,            -- author-title slug; never changes once given
    title text not null,
    authors text not null,          -- JSON array of names, for facets; see also book_authors
    tags text not null,             -- JSON array, likewise
    series text,
    series_index real,
    language text,                  -- ISO 639: two letters where the language has them
    publisher text,
    published text,                 -- YYYY, YYYY-MM or YYYY-MM-DD
    isbn text,                      -- 13 digits
    identifiers text not null,      -- JSON object, by scheme
    description text,
    rating real,                    -- out of 5
    format text,                    -- null for a record with no text
    status text not null check (status in ('ok', 'review', 'no_text')),
    chapters integer not null,
    tokens integer not null,
    characters integer not null,
    title_sort text not null,       -- folded, without a leading article
    author_sort text not null,      -- folded, the first author's family name first
    calibre_id integer,
    sha256 text unique,             -- of the source file; its first 12 digits start each ref
    number integer not null unique  -- from 1; passages.id / 1000000, and books_fts.rowid
);
create index books_by_title on books (title_sort);
create index books_by_author on books (author_sort, title_sort);
create index books_by_isbn on books (isbn);

create table authors (
    id integer primary key,
    name text not null unique
);

create table book_authors (
    book_id text not null references books (id),
    author_id integer not null references authors (id),
    position integer not null,
    primary key (book_id, author_id)
) without rowid;
create index book_authors_by_author on book_authors (author_id);

create table tags (
    id integer primary key,
    name text not null unique
);

create table book_tags (
    book_id text not null references books (id),
    tag_id integer not null references tags (id),
    primary key (book_id, tag_id)
) without rowid;
create index book_tags_by_tag on book_tags (tag_id);

create table covers (
    book_id text primary key references books (id),
    jpeg blob not null
);

create table chapters (
    book_id text not null references books (id),
    n integer not null,             -- 0 is the front matter
    title text not null,
    kind text not null check (kind in ('front', 'body', 'back', 'notes')),
    tokens integer not null,        -- o200k_base
    summary text not null,
    first_page text,
    start integer not null,         -- characters of the book before this chapter
    first_passage integer not null references passages (id),
    last_passage integer not null references passages (id),
    primary key (book_id, n)
);

-- The only copy of the text, about 1,000 characters a row. A book's passages, joined in order
-- with nothing between, are its Markdown: each keeps the white space that follows it, and a
-- chapter's last ends in an empty line. None is cut inside a word, a marker or a fenced block.
create table passages (
    id integer primary key,         -- books.number * 1000000 + position in the book, from 0
    book_id text not null references books (id),
    n integer not null,             -- the chapter
    paragraph integer not null,     -- the block of the chapter in which it starts, from 1
    page text,                      -- the printed page on which it starts
    start integer not null,         -- characters of the book before this passage
    text text not null,
    foreign key (book_id, n) references chapters (book_id, n)
);
create index passages_by_place on passages (book_id, start);

create view chapter_text as
select book_id, n, title, kind, tokens, (
    select rtrim(group_concat(text, ''), char(10)) from (
        select text from passages where id between first_passage and last_passage order by id
    )
) as text
from chapters;

create table quality (
    book_id text primary key references books (id),
    score real not null,
    coverage real not null,
    structure real not null,
    garbage real not null,
    encoding real not null,
    dehyphenation real not null,
    metrics text not null           -- JSON object: the measurements behind the five subscores
);

create table warnings (
    book_id text not null references books (id),
    code text not null,
    message text not null,
    hard integer not null,          -- 1 if this alone keeps the book from being ok
    primary key (book_id, code)
);

-- Folded words only: no case or accents, and one word for each Chinese or Japanese character.
-- A row is a passage, then the book's next eight words, each marked with ». rowid is passages.id.
create virtual table passages_fts using fts5 (text, content='', tokenize='ascii');

-- Folded metadata. rowid is books.number.
create virtual table books_fts using fts5 (
    title, authors, series, tags, isbn, description, tokenize='ascii'
);

create table words (
    word text not null,             -- folded
    language text not null,         -- of the books counted here; '' if unknown
    stem text not null,
    passages integer not null,      -- how many hold the word
    primary key (word, language)
) without rowid;
create index words_by_stem on words (language, stem);
