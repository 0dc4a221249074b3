"""The blocks that a document is made of. All their text is plain: a renderer escapes it."""

from collections.abc import Sequence
from typing import NamedTuple


class Link(NamedTuple):
    text: str
    target: str


class Verdict(NamedTuple):
    text: str


class Code(NamedTuple):
    text: str


Inline = str | Link | Verdict | Code


class Heading(NamedTuple):
    level: int
    text: str
    anchor: str = ""


class Paragraph(NamedTuple):
    parts: Sequence[Inline]


class Notice(NamedTuple):
    text: str


class Bullets(NamedTuple):
    lines: Sequence[str]


class Listing(NamedTuple):
    text: str


class Picture(NamedTuple):
    path: str
    description: str


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    align: str  # a letter for each column: l or r


class Folded(NamedTuple):
    """Blocks that stay out of sight until the reader opens them."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Notice | Bullets | Listing | Picture | Table | Folded


def text(words: str) -> Paragraph:
    return Paragraph([words])


def links(*targets: Link, lead: str = "") -> Paragraph:
    parts: list[Inline] = [part for link in targets for part in (" · ", link)]
    return Paragraph([lead, *parts[1:]])
