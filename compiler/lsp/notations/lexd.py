"""The text of a lexd file."""

import re
from collections.abc import Collection, Iterator

from ...diagnostics import Report
from ...reading.lexd.blocks import read_script
from ...reading.lexd.characters import masked
from ...reading.lexd.script import Script
from ...reading.lexd.slips import Slips
from ...source import Source, Span
from .spots import Cursor, Declaration, Kind, Spot, blanked, last_before

_KEYWORDS = ("PATTERNS", "PATTERN", "LEXICON", "ALIAS")
_NAME = r"[^\s:()\[\]+*?|<>#]+"
_COMMENT = re.compile(r"\\.|(#.*)")
_HEADER = re.compile(
    rf"^[ \t]*(?:(PATTERNS)(?![^\s#])|(PATTERN|LEXICON|ALIAS[ \t]+{_NAME})[ \t]+({_NAME}))", re.M
)
_SYMBOL = re.compile(r"\\.|(<[^<>\s]+>|\{[^{}\s]+\})")


def script_of(source: Source) -> Script:
    return read_script(source, source.text, Report(), Slips())


def declarations(source: Source) -> Iterator[Declaration]:
    for header in _HEADER.finditer(source.text):
        if header[3]:
            kind: Kind = "pattern" if header[2] == "PATTERN" else "lexicon"
            whole = Span(source, *header.span())
            yield Declaration(kind, header[3], Span(source, *header.span(3)), whole)
    first: dict[str, Span] = {}
    for each in _SYMBOL.finditer(masked(source.text)):
        if each[1]:
            span = Span(source, *each.span())
            first.setdefault(span.text, span)
    yield from (Declaration("symbol", name, span, span) for name, span in first.items())


def spot(cursor: Cursor, symbols: Collection[str]) -> Spot | None:
    before, line = cursor.before(), cursor.line
    if blanked(before, _COMMENT) != before:
        return None
    header = last_before(_HEADER, cursor.source.text, line.end)
    word = cursor.word(_NAME)
    earlier = cursor.before(word.start)
    keywords = () if earlier.strip() else _KEYWORDS
    if earlier.split()[:1] in (["LEXICON"], ["ALIAS"], ["PATTERN"]):
        return Spot(word, word.text, ("pattern",) if "PATTERN" in earlier[:8] else ("lexicon",))
    if not header or header.start() >= line.start:
        return Spot(word, "", keywords=keywords)
    literal = cursor.word(r"(?<![^\s(|])\[[^\]]*\]?").text
    if header[2] == "LEXICON" or literal:
        span = cursor.word(r"\\.|<[^<>{\s]*>?|\{[^{}<\s]*\}?")
        if not span.text and keywords and (word.text.isupper() or not word.text):
            return Spot(word, "", keywords=keywords, entry=True)
        return Spot(span, span.text, ("symbol",), entry=True)
    if re.search(r"\[[^\]]*$", earlier):
        return None
    return Spot(word, word.text, ("lexicon", "pattern"), keywords)


def written(kind: Kind, name: str) -> str:
    return name
