"""Places in a source, which is in NFC with line feeds, and in the text that an editor has."""

import os
import re
import unicodedata
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from ..source import Source, Span

_BYTE_ORDER_MARK = "\ufeff"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Point(NamedTuple):
    """Both count from 0."""

    line: int
    column: int


class Place(NamedTuple):
    """A span without its text."""

    path: Path
    start: Point
    end: Point


def real(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(path))


def point_of(source: Source, offset: int) -> Point:
    span = Span(source, min(offset, len(source.text)), offset)
    return Point(span.line - 1, span.column - 1)


def place_of(span: Span) -> Place:
    source, start, end = span
    return Place(real(source.name), point_of(source, start), point_of(source, end))


def line_span(source: Source, line: int) -> Span:
    starts = source.line_starts
    line = min(line, len(starts) - 2)
    return Span(source, starts[line], starts[line + 1] - 1)


def offset_of(source: Source, point: Point) -> int:
    line = line_span(source, point.line)
    return min(line.start + point.column, line.end)


class EditorText:
    """Its columns count units of `encoding`, in letters that may be decomposed."""

    def __init__(self, text: str, encoding: str) -> None:
        self._lines = re.split("\r\n?|\n", text)
        self._codec, self._unit = _UNITS[encoding]

    def to_editor(self, point: Point) -> Point:
        if point.line >= len(self._lines):
            return point
        line = self._lines[point.line]
        ends = range(1, len(line) + 1)
        count = bisect_right(ends, point.column, key=lambda end: _composed(line[:end], point))
        return Point(point.line, self._units(line[:count]))

    def from_editor(self, point: Point) -> Point:
        line = self._lines[min(point.line, len(self._lines) - 1)]
        ends = range(1, len(line) + 1)
        count = bisect_right(ends, point.column, key=lambda end: self._units(line[:end]))
        return Point(point.line, _composed(line[:count], point))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit


def _composed(start_of_line: str, point: Point) -> int:
    marked = point.line == 0 and start_of_line.startswith(_BYTE_ORDER_MARK)
    return len(unicodedata.normalize("NFC", start_of_line)) - marked
