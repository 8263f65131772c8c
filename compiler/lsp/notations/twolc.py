"""The text of a twolc file."""

import re
from collections.abc import Collection, Iterator

from ...reading.hfst.symbols import unescaped
from ...source import Source, Span
from .spots import Cursor, Declaration, Kind, Spot, blanked, last_before

_SPECIAL = r'-*+/\\="$?|&^{}\[\]():;_!%~\s'
_WORD = rf"(?:%.?|[^{_SPECIAL}])+"
_SECTIONS = ("Alphabet", "Diacritics", "Rule-variables", "Sets", "Definitions", "Rules")
_CLAUSES = ("except", "where", "in", "and", "matched", "mixed", "freely")
_COMMENT = re.compile(r'%.|"[^"\n]*"|(!.*)')
_SECTION = re.compile(rf"^[ \t]*({'|'.join(_SECTIONS)})(?![^\s!])", re.MULTILINE)
# A definition that lacks its `;` ends where the next begins.
_DEFINITION = re.compile(rf"({_WORD})\s*=(?:(?!\n\s*{_WORD}\s*=)(?:%.|[^;]))*+;?")
_RULE = re.compile(r'%.|("[^"\n]*")(?:%.|[^"])*+')
_VARIABLE = re.compile(rf"(?<!\S)({_WORD})\s+in(?:\s*\((?:%.|[^);])*+\)|\s+{_WORD})")


def declarations(source: Source) -> Iterator[Declaration]:
    code = blanked(source.text, _COMMENT)
    sections = list(_SECTION.finditer(code))
    ends = [*(section.start() for section in sections[1:]), len(code)]

    def declared(kind: Kind, match: re.Match[str], scope: Span | None = None) -> Declaration:
        name, whole = Span(source, *match.span(1)), Span(source, *match.span())
        return Declaration(kind, unescaped(match[1]), name, whole, scope)

    for section, end in zip(sections, ends, strict=False):
        if section[1] in ("Alphabet", "Diacritics"):
            words = re.compile(f"({_WORD})").finditer(code, section.end(), end)
            found = [declared("symbol", word) for word in words]
            yield from {each.name: each for each in reversed(found) if each.name[1:]}.values()
        elif section[1] in ("Sets", "Definitions"):
            for each in _DEFINITION.finditer(code, section.end(), end):
                yield declared("set" if section[1] == "Sets" else "pattern", each)
        elif section[1] == "Rules":
            for rule in _RULE.finditer(code, section.end(), end):
                for each in _VARIABLE.finditer(code, rule.end(1), rule.end()) if rule[1] else ():
                    yield declared("variable", each, Span(source, *rule.span()))


def spot(cursor: Cursor, symbols: Collection[str]) -> Spot | None:
    before = cursor.before()
    if blanked(before, _COMMENT) != before or cursor.word(r'%.|"[^"]*"?').text.startswith('"'):
        return None
    word = cursor.word(_WORD)
    section = last_before(_SECTION, cursor.source.text, cursor.line.end)
    name = section[1] if section else ""
    if name == "Rules":
        return Spot(word, unescaped(word.text), ("variable", "pattern", "set", "symbol"), _CLAUSES)
    later = _SECTIONS[_SECTIONS.index(name) + 1 if name else 0 :]
    kinds: dict[str, tuple[Kind, ...]] = {
        "": (),
        "Sets": ("set", "symbol"),
        "Definitions": ("pattern", "set", "symbol"),
    }
    keywords = () if cursor.before(word.start).strip() else later
    return Spot(word, unescaped(word.text), kinds.get(name, ("symbol",)), keywords)


def written(kind: Kind, name: str) -> str:
    return re.sub(f"[{_SPECIAL}<>#]|^0$", r"%\g<0>", name)
