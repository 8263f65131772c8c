"""The text of a lexc file."""

import re
from collections.abc import Collection, Iterator

from ...reading.hfst.symbols import unescaped
from ...source import Source, Span
from .spots import Cursor, Declaration, Kind, Spot, blanked, last_before

_WORD = r'(?:%.?|[^\s<%!;:"])+'
_COMMENT = re.compile(r'%.|"[^"\n]*"|(!.*)')
_GLOSS = re.compile(r'%.|("[^"\n]*"|!.*)')
_EXPRESSION = r'%.|<(?:%.|"[^"\n]*"|[^>%;])*>?'
_SECTION = re.compile(
    r"^[ \t]*(?:(?P<symbols>Multichar_Symbols|MULTICHAR_SYMBOLS|Alphabets|ALPHABETS)"
    r"|(?P<definitions>Definitions|Declarations|DEFINITIONS|DECLARATIONS)"
    rf"|(?:LEXICON|Lexicon)[ \t]+(?P<lexicon>{_WORD}))(?!\S)",
    re.MULTILINE,
)
_DEFINITION = re.compile(r'((?:[^\s<%!;:"=]|%.)+)[ \t]*=(?:%.|"[^"\n]*"|[^%;])*+;')


def declarations(source: Source) -> Iterator[Declaration]:
    sections = list(_SECTION.finditer(source.text))
    ends = [*(section.start() for section in sections[1:]), len(source.text)]
    for section, end in zip(sections, ends, strict=False):
        if name := section["lexicon"]:
            span = Span(source, *section.span("lexicon"))
            yield Declaration("lexicon", name, span, Span(source, *section.span()))
            continue
        start = section.end()
        code = blanked(source.text[start:end], _COMMENT)
        kind: Kind = "symbol" if section["symbols"] else "pattern"
        for each in re.finditer(f"({_WORD})" if section["symbols"] else _DEFINITION, code):
            span, whole = (Span(source, start + each.start(n), start + each.end(n)) for n in (1, 0))
            yield Declaration(kind, unescaped(each[1]), span, whole)


def spot(cursor: Cursor, symbols: Collection[str]) -> Spot | None:
    before, line = cursor.before(), cursor.line
    if blanked(before, _COMMENT) != before:
        return None
    word = cursor.word(_WORD)
    earlier = cursor.before(word.start)
    if earlier.split() in (["LEXICON"], ["Lexicon"]):
        return Spot(word, word.text, ("lexicon",))
    keywords = () if earlier.strip() else ("LEXICON",)
    section = last_before(_SECTION, cursor.source.text, line.end)
    if not section:
        return Spot(word, "", keywords=("Multichar_Symbols", "Definitions", *keywords))
    if section["symbols"]:
        kinds: tuple[Kind, ...] = () if cursor.typing else ("symbol",)
        return Spot(word, unescaped(word.text), kinds, (*keywords, "Definitions"))
    entry = bool(section["lexicon"]) and section.start() < line.start
    if section["definitions"] or cursor.word(_EXPRESSION).text.startswith("<"):
        word = cursor.word(r"(?:%.?|\w)+")
        return Spot(word, unescaped(word.text), ("pattern", "symbol"), keywords, entry)
    later = blanked(line.text, _GLOSS)[word.end - line.start :].strip()
    earlier = re.sub("%.", "x", earlier).rpartition(";")[2]
    follows_form = bool(earlier.strip()) and earlier[-1].isspace()
    if not earlier.endswith(":") and (later.startswith(";") or (follows_form and not later)):
        return Spot(word, word.text, ("lexicon",), ("#",), entry)
    if not earlier.strip() and not later and re.fullmatch(r"[\w-]*", word.text):
        return Spot(word, word.text, ("lexicon", "symbol"), keywords, entry)
    span = _symbol(cursor, word, symbols)
    return Spot(span, unescaped(span.text), ("symbol",), entry=entry)


def _symbol(cursor: Cursor, form: Span, symbols: Collection[str]) -> Span:
    """The declared symbol at the cursor, or while typing the start of one."""
    end = cursor.offset if cursor.typing else form.end
    units = list(re.compile("%.?|.").finditer(cursor.source.text, form.start, end))
    letters = "".join(unit[0][1:] if unit[0][0] == "%" else unit[0] for unit in units)
    first = 0
    while first < len(units):
        rest, start = letters[first:], units[first].start()
        if cursor.typing and any(symbol.startswith(rest) for symbol in symbols):
            return Span(cursor.source, start, end)
        size = max((len(symbol) for symbol in symbols if rest.startswith(symbol)), default=1)
        first += size
        if not cursor.typing and cursor.touches(start, units[first - 1].end()):
            return Span(cursor.source, start, units[first - 1].end())
    return cursor.here


def written(kind: Kind, name: str) -> str:
    return name if kind == "lexicon" else re.sub(r'[\s<>{}%!;:"#0]', r"%\g<0>", name)
