"""The text of a .morph file."""

import re
from collections.abc import Collection, Iterator

from ...facts import FACTS
from ...reading.blocks import BLOCK
from ...reading.forms import unquoted
from ...source import Source, Span
from .spots import Cursor, Declaration, Kind, Spot, blanked, last_before

_STATEMENTS = ("set", "pattern", "default", "free", "forbid", "include", "rule", "rewrite")
_STATEMENTS_AND_BLOCKS = (*_STATEMENTS, "lexicon", "facts", "test")
_CLAUSES = ("except", "skip", "where", "test")
_OPTIONS = ("weight", "analysis-only", "guess-only")
_NAMES: tuple[Kind, ...] = ("variable", "set", "pattern")

_STRING = r'"(?:[^"\n]|"")*"?'
_COMMENT = re.compile(rf"{_STRING}|((?<!\S)#.*)")
_HEADER = re.compile(r"^[^\s#].*", re.MULTILINE)
_DECLARATION = re.compile(rf"(set|pattern|lexicon|rule)[ \t]+(\w+|{_STRING})")
_VARIABLE = re.compile(r"\b(?:where|and)[ \t]+((\w+)[ \t]+in\b.*?)(?=[ \t]+and[ \t]|$)", re.M)
_INCLUDE = re.compile(r'^include[ \t]+((?:"[^"\n\0]*"|[^\s"\0])+)', re.MULTILINE)
_KINDS: dict[str, Kind] = {"set": "set", "pattern": "pattern", "lexicon": "lexicon", "rule": "rule"}


def includes(text: str) -> list[str]:
    """As they are written."""
    return _INCLUDE.findall(text) if "include" in text else []


def declarations(source: Source) -> Iterator[Declaration]:
    for block in BLOCK.finditer(source.text):
        start = block.start()
        plain = block[1].startswith("lexicon")
        code = blanked(block[1] if plain else block[0], _COMMENT).rstrip()
        whole = Span(source, start, start + len(code))

        def at(match: re.Match[str], group: int, start: int = start) -> Span:
            return Span(source, start + match.start(group), start + match.end(group))

        if named := _DECLARATION.match(code):
            yield Declaration(_KINDS[named[1]], unquoted(named[2]), at(named, 2), whole)
        if code.startswith(("rule", "rewrite")):
            scope = Span(source, *block.span())
            for each in _VARIABLE.finditer(code):
                yield Declaration("variable", each[2], at(each, 2), at(each, 1), scope)
        elif code.startswith(("default", "free")):
            for each in re.finditer(r"<\w+>", code):
                yield Declaration("symbol", each[0], at(each, 0), whole)


def spot(cursor: Cursor, symbols: Collection[str]) -> Spot | None:
    before = cursor.before()
    if blanked(before, _COMMENT) != before:
        return None
    if re.fullmatch(r"\w*", before) and (cursor.typing or cursor.line.text[:1].strip()):
        word = cursor.word(r"\w+")
        return Spot(word, word.text, keywords=_STATEMENTS_AND_BLOCKS)
    header = last_before(_HEADER, cursor.source.text, cursor.line.end)
    statement = header[0].split()[0] if header else ""
    on_header = bool(before[:1].strip())
    if statement == "include":
        word = cursor.word(rf"(?<=\s)(?:{_STRING}|\w+)")
        return Spot(word, unquoted(word.text), ("file",))
    if re.match(r"rule\s|\s+overrides\s", before):
        word = cursor.word(_STRING)
        return Spot(word, unquoted(word.text), () if on_header and cursor.typing else ("rule",))
    if statement == "rewrite" and on_header:
        word = cursor.word(r"\w+")
        return Spot(word, "", keywords=("before", "after", "optional") * (before.count('"') > 1))
    if not cursor.typing and cursor.word(_STRING).text:
        return Spot(cursor.here, "", entry=statement == "lexicon" and not on_header)
    testing = statement == "test" or bool(re.match(r"\s+test\s+(?!->|:\s)", before))
    if statement == "lexicon" and not testing:
        return _in_lexicon(cursor, on_header)
    if statement in ("rule", "rewrite", "set", "pattern", "default", "free"):
        return _in_pattern(cursor, statement, testing)
    word = cursor.word(r"<\w*>?|[+^]\w*|[\w-]+")
    if statement == "facts" and not cursor.before(word.start).strip():
        return Spot(word, word.text, keywords=tuple(FACTS))
    opening = cursor.before(word.start).split() == ["test"]
    kinds: tuple[Kind, ...] = ("tag", *_NAMES) if statement == "forbid" else ("tag",)
    return Spot(word, word.text, kinds, ("not",) * opening)


def _in_pattern(cursor: Cursor, statement: str, testing: bool) -> Spot:
    word = cursor.word(r"<\w*>?|\w+")
    before = cursor.before(word.start)
    if testing or word.text.startswith("<"):
        return Spot(word, word.text, ("symbol",))
    keywords: tuple[str, ...] = ()
    if not before.strip() and statement in ("rule", "rewrite"):
        keywords = _CLAUSES + ("overrides", "filters") * (statement == "rule")
    elif before.split()[:1] == ["where"]:
        keywords = ("in", "and")
    return Spot(word, word.text, (*_NAMES, "symbol"), keywords)


def _in_lexicon(cursor: Cursor, on_header: bool) -> Spot:
    before = cursor.before()
    if on_header or re.search(r"\s->\s", before):
        word = cursor.word(r"\w[\w-]*")
        named = cursor.before(word.start).split()[-1:] not in (["->"], ["lexicon"])
        return Spot(word, word.text, ("lexicon",), _OPTIONS * named, entry=not on_header)
    if re.match(r"\s+match\s", before):
        return _in_pattern(cursor, "lexicon", False)._replace(entry=True)
    lexical = bool(re.search(r"\s:\s", before))
    word = cursor.word(r"<\w*>?|\w+" if lexical else r"<\w*>?|[+^]\w*|\w+")
    kinds: tuple[Kind, ...] = ("symbol",) if lexical else ("tag", "symbol")
    earlier = cursor.before(word.start)
    if not earlier.strip():
        keywords: tuple[str, ...] = ("match", "test")
    else:
        keywords = _OPTIONS * (earlier[-1].isspace() and earlier.split()[-1] != ":")
    return Spot(word, word.text, kinds, keywords, entry=True)


def written(kind: Kind, name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if kind in ("rule", "file") else name
