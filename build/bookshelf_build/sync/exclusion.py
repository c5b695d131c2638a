"""Keep out, and take out, the Calibre books that the config's tags exclude."""

from collections.abc import Iterator, Sequence

from ..settings import TagFilter
from ..store.catalog import Stored
from .claims import Claims
from .sources.source import Record, Source


def is_wanted(source: Source, tags: TagFilter) -> bool:
    return not source.record or tags.admits(source.record.metadata.tags)


def excluded_hashes(claims: Claims, excluded: Sequence[Source]) -> set[str]:
    """Of excluded records' files, as a loose copy of one is excluded too."""
    if not excluded or not (claims.loose_hashes or claims.catalog.where("calibre_id is null")):
        return set()
    return {claims.hasher.file(file).sha256 for source in excluded for file in source.files}


def excluded_books(
    claims: Claims, tags: TagFilter, excluded: Sequence[Source], hashes: set[str]
) -> list[Stored]:
    books = [claims.earlier_version(source) for source in excluded]
    copies = filter(None, map(claims.catalog.by_hash, sorted(hashes)))
    books += [book for book in copies if book.calibre_id is None]
    if tags != TagFilter():
        books += _from_unseen_records(claims, tags)
    return list({book.id: book for book in books if book}.values())


def _from_unseen_records(claims: Claims, tags: TagFilter) -> Iterator[Stored]:
    """Books whose records this build has not read are judged by the tags that they had."""
    for book in claims.catalog.where("calibre_id is not null"):
        owner = claims.ledger.owner(book)
        if owner and owner.origin in claims.sources:
            continue
        held = Record.from_json(owner.record).metadata.tags if owner and owner.record else book.tags
        if not tags.admits(held):
            yield book
