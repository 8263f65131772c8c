"""What a session asks its worker, and what it is told."""

from pathlib import Path
from typing import NamedTuple

from .positions import Point


class Check(NamedTuple):
    """Compile with these unsaved texts, and run the tests. The reply is a list of findings."""

    texts: dict[Path, str]


class Forms(NamedTuple):
    """Words through the entry at a point. Its `line` finds it in an earlier text too."""

    path: Path
    point: Point
    line: str


class Pairs(NamedTuple):
    """The possible pairs of a symbol, as the file at `path` would write them."""

    symbol: str
    path: Path
    otherwise: Forms | None


Question = Forms | Pairs


class Answer(NamedTuple):
    title: str
    subject: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    earlier: bool = False
