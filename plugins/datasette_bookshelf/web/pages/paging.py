"""Numbered links through a long list."""

from typing import NamedTuple

from .site import Link
from .visit import Visit


class Pager(NamedTuple):
    previous: str | None
    next: str | None
    pages: list[Link | None]  # None stands for a run of pages that are left out


def pager(visit: Visit, total: int, per_page: int) -> Pager | None:
    limit, offset = visit.number("limit", per_page), visit.number("offset")
    if total <= limit and not offset:
        return None
    here, last = offset // limit, max(0, total - 1) // limit

    def url(index: int) -> str:
        return visit.link(offset=index * limit or None)

    pages: list[Link | None] = []
    shown = sorted(index for index in {0, *range(here - 2, here + 3), last} if 0 <= index <= last)
    for index in shown:
        if index and index - 1 not in shown:
            pages.append(None)
        pages.append(Link(f"{index + 1:,}", url(index), index == here))
    # After a jump, the offset need not be a multiple of the limit.
    before = visit.link(offset=max(0, min(offset, total) - limit) or None) if offset else None
    after = visit.link(offset=offset + limit) if offset + limit < total else None
    return Pager(before, after, pages)
