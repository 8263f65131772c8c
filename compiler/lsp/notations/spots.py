"""Declarations, cursors, and what stands at a cursor."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, Protocol

from ...source import Source, Span
from ..positions import line_span, point_of

Kind = Literal["set", "pattern", "variable", "lexicon", "rule", "tag", "symbol", "file"]


class Declaration(NamedTuple):
    """`span` is the name's, and `whole` the statement's. A variable counts only in its `scope`."""

    kind: Kind
    name: str
    span: Span
    whole: Span
    scope: Span | None = None


class Cursor(NamedTuple):
    """It points at the character after it, or while `typing` at the one before."""

    source: Source
    offset: int
    typing: bool = False

    @property
    def line(self) -> Span:
        return line_span(self.source, point_of(self.source, self.offset).line)

    @property
    def here(self) -> Span:
        return Span(self.source, self.offset, self.offset)

    def before(self, end: int | None = None) -> str:
        """The line up to `end`, or up to the cursor."""
        return self.source.text[self.line.start : self.offset if end is None else end]

    def touches(self, start: int, end: int) -> bool:
        return start <= self.offset - self.typing < end

    def word(self, pattern: str, within: Span | None = None) -> Span:
        """The match that it points at, or else an empty span."""
        _, start, end = within or self.line
        for match in re.compile(pattern).finditer(self.source.text, start, end):
            if self.touches(*match.span()):
                return Span(self.source, *match.span())
        return self.here


class Spot(NamedTuple):
    """A word, which may be empty, and what may stand there. An `entry`'s line has forms."""

    span: Span
    name: str
    kinds: tuple[Kind, ...] = ()
    keywords: tuple[str, ...] = ()
    entry: bool = False


class Notation(Protocol):
    def declarations(self, source: Source) -> Iterator[Declaration]: ...

    def spot(self, cursor: Cursor, symbols: Collection[str]) -> Spot | None:
        """None in a comment. `symbols` are the grammar's longer ones."""

    def written(self, kind: Kind, name: str) -> str:
        """With the format's escapes."""


def last_before(pattern: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    found = list(pattern.finditer(text, 0, end))
    return found[-1] if found else None


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """With spaces for the first group of each match that has one."""
    return pattern.sub(lambda match: " " * len(match[0]) if match[1] else match[0], text)
