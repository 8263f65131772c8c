"""What there is to say about the word at a place, in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..automata.patterns import Expander, Leaf, UnreadName, alternatives
from ..building import working_room
from ..diagnostics import Fault, counted
from ..model import Name, RuleFile, written
from .notations import lexd, notation_of
from .notations.spots import Declaration
from .outline import Outline
from .positions import Place, Point, line_span, place_of
from .questions import Answer, Forms, Pairs, Question

_SHOWN_MEMBERS, _SHOWN_LINES = 200, 12


class Hover(NamedTuple):
    """Its text, or a question that only the compiled grammar can answer."""

    content: str | Question
    place: Place


def hover(outline: Outline, path: Path, point: Point) -> Hover | None:
    spot = outline.spot(path, point)
    if not spot:
        return None
    place, found = place_of(spot.span), outline.declared(spot)
    if found and found[0].kind != "symbol":
        return Hover(_described(outline, found), place)
    line = line_span(spot.span.source, point.line)
    is_symbol = "symbol" in spot.kinds and spot.name in outline.symbols
    forms = Forms(path, point, line.text) if spot.entry and line.text.strip() else None
    if is_symbol:
        return Hover(Pairs(spot.name, path, forms), place)
    return Hover(forms, place_of(line)) if forms else None


def told(answer: Answer) -> str:
    title = f"{answer.title} {code(answer.subject)}" if answer.subject else answer.title
    title += ", from before the grammar had errors" if answer.earlier else ""
    width = max((len(row[0]) for row in answer.rows), default=0)
    lines = ["  ".join([first.ljust(width), *others]).rstrip() for first, *others in answer.rows]
    return f"{title}\n\n{block(lines)}" if lines else title


def code(text: str) -> str:
    """Inline, whatever characters it has."""
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"


def block(lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return f"{_fence(text, 3)}text\n{text}\n{_fence(text, 3)}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _described(outline: Outline, found: Sequence[Declaration]) -> str:
    first = found[0]
    title = f"{first.kind} {code(first.name)}"
    lines = first.whole.text.strip().split("\n")
    if notation_of(first.span.source.name) is lexd:
        script = outline.draft.memory.recall(
            "script", first.span.source, lambda: lexd.script_of(first.span.source)
        )
        if table := script.tables.get(first.name):
            title += f", an alias of {code(table.original)}" if table.original else ""
            return f"{title}: {_size(len(table.rows), found)}"
        if pattern := script.patterns.get(first.name):
            lines = [line.span.text for line in pattern.lines]
    elif first.kind == "lexicon":
        lexicon = outline.draft.grammar.lexicons.get(first.name)
        return f"{title}: {_size(len(lexicon.entries), found)}" if lexicon else title
    elif first.kind == "set" and (members := list(dict.fromkeys(_members(outline, first)))):
        title += f": {counted(len(members), 'member')}"
        lines = [" ".join(_first(members, _SHOWN_MEMBERS))]
    return f"{title}\n\n{block(_first(lines, _SHOWN_LINES))}"


def _first(items: list[str], count: int) -> list[str]:
    return [*items[:count], "…"] if len(items) > count else items


def _size(entries: int, blocks: Sequence[Declaration]) -> str:
    size = "1 entry" if entries == 1 else f"{entries:,} entries"
    return f"{size} in {len(blocks)} blocks" if len(blocks) > 1 else size


def _members(outline: Outline, declared: Declaration) -> Iterator[str]:
    """None if it has an error, or is no finite list."""
    grammar = outline.draft.grammar
    for layer in grammar.layers:
        if isinstance(layer, RuleFile) and layer.span.source is declared.span.source:
            yield from (member.span.text for member in layer.sets.get(declared.name, ()))
    if not grammar.foreign:
        with suppress(Fault, UnreadName), working_room():
            expanded = Expander(grammar).expand(Name(declared.name, declared.span))
            for row in alternatives(expanded) or ():
                yield (" " if any(leaf.paired for leaf in row) else "").join(map(_leaf, row))


def _leaf(leaf: Leaf) -> str:
    lexical, surface = ("?" if side is None else written((side,)) for side in leaf[:2])
    return f"{lexical}:{surface}" if leaf.paired else lexical
