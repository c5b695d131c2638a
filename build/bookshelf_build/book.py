"""A converted book, ready to be written."""

from dataclasses import dataclass, field
from typing import Literal

from .document import Block, Metadata, Notice

ChapterKind = Literal["front", "body", "back", "notes"]
Status = Literal["ok", "review", "failed", "no_text"]


@dataclass
class Chapter:
    n: int  # 0 is the front matter, where there is any
    title: str  # plain text
    kind: ChapterKind
    blocks: list[Block]  # its heading included; a heading's level is the number of its #
    summary: str


@dataclass
class Quality:
    status: Status
    score: float
    subscores: dict[str, float]  # coverage, structure, garbage, encoding, dehyphenation: 0 to 1
    metrics: dict[str, float]  # the measurements behind them
    notices: list[Notice]


@dataclass
class Book:
    format: str
    metadata: Metadata  # with a title, a short language code, a 13-digit ISBN and a small JPEG
    chapters: list[Chapter]
    quality: Quality
    explanations: dict[str, str] = field(default_factory=dict)
