"""Convert one source: its best file that can be read, or else its Calibre record alone."""

from dataclasses import dataclass, field
from functools import partial

from ..limits import Limits, Refusal, RetryableError
from ..store.prepare import Prepared, prepare_file, prepare_record
from .sources.hashing import stamp_of
from .sources.source import File, Source
from .workers.pool import Parcel, Pool


@dataclass
class Attempt:
    source: Source
    book: Parcel[Prepared] | None = None
    sha256: str | None = None  # of the file that gave the book its text
    refusals: list[tuple[File, Refusal]] = field(default_factory=list)

    @property
    def worth_repeating(self) -> bool:
        return not self.sha256 and any(
            isinstance(refusal, RetryableError) for _, refusal in self.refusals
        )

    @property
    def reason(self) -> str:
        if not self.source.record:
            return " ".join(str(refusal) for _, refusal in self.refusals)
        causes = [f"{file.path.suffix[1:].upper()}: {refusal}" for file, refusal in self.refusals]
        return " ".join(causes) or "The Calibre record has no file. Add one in Calibre."


def attempt(pool: Pool, limits: Limits, source: Source) -> Attempt:
    result = Attempt(source)
    known = source.record.metadata if source.record else None
    cover = source.cover.path if source.cover and source.cover.sha256 else None
    for file in source.files:
        try:
            if file.problem:
                raise Refusal(file.problem)
            book = pool.call(
                partial(prepare_file, file.path, limits, known, cover), limits.max_seconds
            )
            if stamp_of(file.path) != file.stamp:
                raise RetryableError("It changed while it was being read. Build again.")
        except Refusal as refusal:
            result.refusals.append((file, refusal))
        else:
            result.book, result.sha256 = book, file.sha256
            return result
    if known:
        try:
            record = partial(prepare_record, known, cover, result.reason)
            result.book = pool.call(record, limits.max_seconds)
        except Refusal as refusal:
            result.refusals.append((File(source.label, source.path / "metadata.db"), refusal))
    return result
