CREATE TABLE "books" (
   "id" TEXT PRIMARY KEY,
   "title" TEXT,
   "authors" TEXT,
   "tags" TEXT,
   "series" TEXT,
   "series_index" REAL,
   "language" TEXT,
   "publisher" TEXT,
   "published" TEXT,
   "isbn" TEXT,
   "identifiers" TEXT,
   "description" TEXT,
   "rating" REAL,
   "format" TEXT,
   "status" TEXT,
   "chapters" INTEGER,
   "tokens" INTEGER,
   "characters" INTEGER,
   "title_sort" TEXT,
   "author_sort" TEXT,
   "calibre_id" INTEGER,
   "sha256" TEXT,
   "number" INTEGER,
   "contributors" TEXT,
   "bibliographic" TEXT,
   "guessed" TEXT,
   "added" TEXT,
   "other_formats" TEXT,
   "work" TEXT,
   "read_by_format" INTEGER
);
CREATE INDEX "idx_books_title_sort"
    ON "books" ("title_sort");
CREATE INDEX "idx_books_author_sort_title_sort"
    ON "books" ("author_sort", "title_sort");
CREATE INDEX "idx_books_isbn"
    ON "books" ("isbn");
CREATE INDEX "idx_books_work"
    ON "books" ("work");
CREATE UNIQUE INDEX "idx_books_sha256"
    ON "books" ("sha256");
CREATE UNIQUE INDEX "idx_books_number"
    ON "books" ("number");
CREATE TABLE "authors" (
   "id" INTEGER PRIMARY KEY,
   "name" TEXT
);
CREATE UNIQUE INDEX "idx_authors_name"
    ON "authors" ("name");
CREATE TABLE "book_authors" (
   "book_id" TEXT REFERENCES "books"("id"),
   "author_id" INTEGER REFERENCES "authors"("id"),
   "position" INTEGER,
   PRIMARY KEY ("book_id", "author_id")
);
CREATE INDEX "idx_book_authors_author_id"
    ON "book_authors" ("author_id");
CREATE TABLE "contributors" (
   "book_id" TEXT REFERENCES "books"("id"),
   "position" INTEGER,
   "name" TEXT,
   "role" TEXT,
   PRIMARY KEY ("book_id", "position")
);
CREATE TABLE "tags" (
   "id" INTEGER PRIMARY KEY,
   "name" TEXT
);
CREATE UNIQUE INDEX "idx_tags_name"
    ON "tags" ("name");
CREATE TABLE "book_tags" (
   "book_id" TEXT REFERENCES "books"("id"),
   "tag_id" INTEGER REFERENCES "tags"("id"),
   PRIMARY KEY ("book_id", "tag_id")
);
CREATE INDEX "idx_book_tags_tag_id"
    ON "book_tags" ("tag_id");
CREATE TABLE "custom_values" (
   "book_id" TEXT REFERENCES "books"("id"),
   "name" TEXT,
   "value" TEXT,
   PRIMARY KEY ("book_id", "name", "value")
);
CREATE INDEX "idx_custom_values_name_value"
    ON "custom_values" ("name", "value");
CREATE TABLE "covers" (
   "book_id" TEXT PRIMARY KEY REFERENCES "books"("id"),
   "jpeg" BLOB
);
CREATE TABLE "passages" (
   "id" INTEGER PRIMARY KEY,
   "book_id" TEXT REFERENCES "books"("id"),
   "n" INTEGER,
   "paragraph" INTEGER,
   "page" TEXT,
   "start" INTEGER,
   "text" TEXT
);
CREATE INDEX "idx_passages_book_id_start"
    ON "passages" ("book_id", "start");
CREATE TABLE "chapters" (
   "book_id" TEXT REFERENCES "books"("id"),
   "n" INTEGER,
   "title" TEXT,
   "kind" TEXT,
   "tokens" INTEGER,
   "summary" TEXT,
   "first_page" TEXT,
   "start" INTEGER,
   "first_passage" INTEGER REFERENCES "passages"("id"),
   "last_passage" INTEGER REFERENCES "passages"("id"),
   PRIMARY KEY ("book_id", "n")
);
CREATE TABLE "sections" (
   "id" INTEGER PRIMARY KEY,
   "book_id" TEXT REFERENCES "books"("id"),
   "start" INTEGER,
   "stop" INTEGER,
   "depth" INTEGER,
   "title" TEXT,
   "kind" TEXT,
   "author" TEXT
);
CREATE TABLE "speeches" (
   "id" INTEGER PRIMARY KEY,
   "book_id" TEXT REFERENCES "books"("id"),
   "start" INTEGER,
   "stop" INTEGER,
   "speaker" TEXT
);
CREATE TABLE "asides" (
   "id" INTEGER PRIMARY KEY,
   "book_id" TEXT REFERENCES "books"("id"),
   "start" INTEGER,
   "stop" INTEGER,
   "kind" TEXT
);
CREATE TABLE "citable" (
   "id" INTEGER PRIMARY KEY,
   "book_id" TEXT REFERENCES "books"("id"),
   "start" INTEGER,
   "stop" INTEGER,
   "reference" TEXT
);
CREATE TABLE "cautions" (
   "id" INTEGER PRIMARY KEY,
   "book_id" TEXT REFERENCES "books"("id"),
   "start" INTEGER,
   "stop" INTEGER,
   "code" TEXT
);
CREATE TABLE "figures" (
   "book_id" TEXT REFERENCES "books"("id"),
   "number" INTEGER,
   "start" INTEGER,
   "caption" TEXT,
   "media_type" TEXT,
   "picture" BLOB,
   PRIMARY KEY ("book_id", "number")
);
CREATE TABLE "quality" (
   "book_id" TEXT PRIMARY KEY REFERENCES "books"("id"),
   "score" REAL,
   "coverage" REAL,
   "structure" REAL,
   "garbage" REAL,
   "encoding" REAL,
   "dehyphenation" REAL,
   "metrics" TEXT
);
CREATE TABLE "warnings" (
   "book_id" TEXT REFERENCES "books"("id"),
   "code" TEXT,
   "message" TEXT,
   "hard" INTEGER,
   PRIMARY KEY ("book_id", "code")
);
CREATE TABLE "explanations" (
   "book_id" TEXT REFERENCES "books"("id"),
   "subject" TEXT,
   "explanation" TEXT,
   PRIMARY KEY ("book_id", "subject")
);
CREATE TABLE "former_texts" (
   "book_id" TEXT REFERENCES "books"("id"),
   "key" TEXT,
   PRIMARY KEY ("book_id", "key")
);
CREATE INDEX "idx_former_texts_key"
    ON "former_texts" ("key");
CREATE TABLE "removed_books" (
   "id" TEXT PRIMARY KEY
);
CREATE VIEW "chapter_text" AS 
select book_id, n, title, kind, tokens, (
    select rtrim(group_concat(text, ''), char(10)) from (
        select text from passages where id between first_passage and last_passage order by id
    )
) as text
from chapters;
create virtual table passages_fts using fts5 (text, content='', tokenize='ascii');
create virtual table books_fts using fts5 (title, authors, series, tags, isbn, description, tokenize='ascii');
CREATE TABLE words (word text not null, language text not null, stem text not null, passages integer not null, primary key (word, language)) without rowid;
CREATE INDEX words_by_stem on words (language, stem);
create index sections_by_author on sections (author, book_id) where author is not null;
