"""Convert sources in workers: each one's best file that can be read, or else its record alone."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ..document import Metadata
from ..limits import Limits, Refusal, RetryableError
from ..listener import Listener
from ..store.prepare import Prepared
from .converters import prepare_file, prepare_record
from .corrections import CHAPTERS, Corrections, corrected
from .private_copies import PrivateCopies
from .sources.calibre import DATABASE_NAME
from .sources.hashing import stamp_of
from .sources.source import File, Source
from .workers.messages import report_pages
from .workers.pool import Pool, Spooled

# The largest of the last books are started first, so that no worker is left alone with one.
STARTED_FIRST, LAST_BOOKS = 8, 64


class Job(NamedTuple):
    source: Source
    limits: Limits
    corrections: Corrections


@dataclass
class Conversion:
    job: Job
    spooled: Spooled[Prepared] | None = None
    sha256: str | None = None  # of the file that gave the book its text
    refusals: list[tuple[File, Refusal]] = field(default_factory=list)

    def open(self) -> Prepared:
        """The book with its corrections. It is large, so each call reads it in afresh."""
        assert self.spooled
        book = self.spooled.open()
        book.metadata = corrected(book.metadata, self.job.corrections)
        formats = book.metadata.other_formats
        book.metadata.other_formats = [each for each in formats if each != book.format]
        return book

    @property
    def is_worth_repeating(self) -> bool:
        return not self.sha256 and any(
            isinstance(refusal, RetryableError) for _, refusal in self.refusals
        )

    @property
    def reason(self) -> str:
        if not self.job.source.record:
            return " ".join(str(refusal) for _, refusal in self.refusals)
        causes = [f"{file.path.suffix[1:].upper()}: {refusal}" for file, refusal in self.refusals]
        return " ".join(causes) or "The Calibre record has no file. Add one in Calibre."


def convert_all(
    jobs: Sequence[Job], pool: Pool, copies: PrivateCopies | None, listener: Listener
) -> Iterator[Conversion]:
    """In the order of the jobs."""
    listener.planned(len(jobs))
    last = range(len(jobs))[-LAST_BOOKS:]
    largest = heapq.nlargest(STARTED_FIRST, last, key=lambda n: jobs[n].source.size)
    task = partial(_convert, pool, copies, listener)
    for conversion in pool.in_order(task, jobs, first={n: jobs[n] for n in largest}):
        yield conversion
        listener.advanced()


def _convert(pool: Pool, copies: PrivateCopies | None, listener: Listener, job: Job) -> Conversion:
    source, limits, corrections = job
    result = Conversion(job)
    known = source.record.metadata if source.record else None
    if language := corrections.get("language"):
        known = replace(known or Metadata(), language=language)
    cover = source.cover.path if source.cover and source.cover.sha256 else None
    for file in source.files:
        for_file = replace(
            limits,
            language=known.language if known else None,
            ocr_cache=copies.ocr_folder(file.sha256) if copies else None,
            report_pages=report_pages,
        )
        work = partial(prepare_file, file.path, for_file, known, cover, corrections.get(CHAPTERS))
        try:
            if file.problem:
                raise Refusal(file.problem)
            book = pool.call(work, limits.max_seconds, partial(listener.pages_read, file.label))
            if stamp_of(file.path) != file.stamp:
                raise RetryableError("It changed while it was being read. Build again.")
        except Refusal as refusal:
            result.refusals.append((file, refusal))
        else:
            result.spooled, result.sha256 = book, file.sha256
            return result
    if source.record and known:
        try:
            work = partial(prepare_record, known, cover, result.reason)
            result.spooled = pool.call(work, limits.max_seconds)
        except Refusal as refusal:
            result.refusals.append((File(source.label, source.path / DATABASE_NAME), refusal))
    return result
