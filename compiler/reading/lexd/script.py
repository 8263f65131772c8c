"""A lexd file as it is written: tables of entries, and patterns that mention them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...diagnostics import Fault
from ...limits import MAX_EXPANSION
from ...model import Symbols
from ...source import Source, Span

START = "the PATTERNS"
"""Like the names of anonymous lexicons and patterns, it has a space, which a user's cannot."""

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()


class Filter(NamedTuple):
    has: Tags = NO_TAGS
    lacks: Tags = NO_TAGS

    def joined(self, other: Filter) -> Filter | None:
        """None if they contradict each other."""
        both = Filter(self.has | other.has, self.lacks | other.lacks)
        return both if both.has.isdisjoint(both.lacks) else None

    def __str__(self) -> str:
        tags = [*sorted(self.has), *(f"-{tag}" for tag in sorted(self.lacks))]
        return f"[{','.join(tags)}]" if tags else ""


class Run(NamedTuple):
    """Positions of a regular expression, each with its symbols. With one side, `right` is None."""

    left: tuple[Symbols, ...]
    right: tuple[Symbols, ...] | None


@dataclass(frozen=True, eq=False)
class Regex:
    options: tuple[tuple[Run | Regex, ...], ...]
    mode: str


class Segment(NamedTuple):
    """One column of one entry."""

    left: Symbols
    right: Symbols
    span: Span
    tags: Tags = NO_TAGS
    regex: Regex | None = None


Row = tuple[Segment, ...]


class Table(NamedTuple):
    """A LEXICON. An ALIAS has the name of its `original`."""

    span: Span
    width: int
    rows: list[Row]
    original: str = ""


class Column(NamedTuple):
    name: str
    number: int = 1


class Mention(NamedTuple):
    """A lexicon or a pattern in a line. `optional` is the `?` of `A?(1)`, `mode` that of `A?`."""

    left: Column | None
    right: Column | None
    span: Span
    filter: Filter = Filter()
    optional: bool = False
    mode: str = ""

    @property
    def names(self) -> list[str]:
        return [side.name for side in (self.left, self.right) if side]

    @property
    def repeats(self) -> bool:
        return self.mode in ("*", "+")


Slot = tuple[Mention, ...] | str
"""Alternatives, or one of the sieves."""

BACKWARD, FORWARD = "<", ">"


class Line(NamedTuple):
    slots: tuple[Slot, ...]
    span: Span

    def mentions(self) -> Iterator[Mention]:
        return (mention for slot in self.slots if not isinstance(slot, str) for mention in slot)


class Block(NamedTuple):
    """A PATTERN."""

    span: Span
    lines: list[Line]


@dataclass
class Script:
    """`unread` has the names of which a line could not be read, and `spent` measures expansion."""

    source: Source
    tables: dict[str, Table] = field(default_factory=dict)
    patterns: dict[str, Block] = field(default_factory=dict)
    unread: set[str] = field(default_factory=set)
    spent: int = 0

    def is_pattern(self, mention: Mention) -> bool:
        return mention.names[0] not in self.tables

    def spend(self, size: int, span: Span, way_out: str) -> None:
        """Called before anything multiplies. A long file may grow by its length as well."""
        self.spent += size
        if self.spent > MAX_EXPANSION + 10 * len(self.source.text):
            message = f"written out, this passes MAX_EXPANSION, {MAX_EXPANSION:,} symbols"
            raise TooLarge(message, span, way_out)


class TooLarge(Fault):
    """Ends the work on the whole file."""


def is_anonymous(name: str) -> bool:
    return " " in name and name != START
