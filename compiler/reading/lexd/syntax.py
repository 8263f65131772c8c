"""Parsing one line of lexd into the parts of a script."""

import re
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ...diagnostics import Fault
from ...limits import MAX_NESTING
from ...model import NOTHING, Symbols
from ...source import Span
from ..parsers import parser
from . import hints
from .characters import masked, spelt_symbols, symbols
from .script import (
    NO_TAGS,
    Block,
    Column,
    Filter,
    Line,
    Mention,
    Regex,
    Row,
    Run,
    Script,
    Segment,
    Slot,
    Table,
    Tags,
)
from .slips import Slips

Node = Any
"""A `Tree` or a `Token`, as the rules of lexd.lark have them."""

_SHOWN_CHARACTERS = 40


class Header(NamedTuple):
    name: str
    span: Span
    width: int
    tags: Tags


class _TagList(NamedTuple):
    """An operation is `|` or `^`, with its operands."""

    filter: Filter
    operations: tuple[tuple[str, Tags], ...]


_NO_LIST = _TagList(Filter(), ())


def _parser() -> Lark:
    return parser(__file__, "lexd.lark", "header", "line", "tags", "row")


@cache
def _plain_segment() -> re.Pattern[str]:
    """Nearly every segment has this shape, and is read in one match. Lark takes the others."""
    form, tags = (_parser().get_terminal(name).pattern.to_regexp() for name in ("FORM", "TAGS"))
    return re.compile(rf"(?!/)({form})?+({tags})?+(?:(:)({form})?+({tags})?+)?( +|$)")


class LineReader:
    """Each public method reads the line between two offsets, or raises a `Fault`."""

    def __init__(self, script: Script, text: str, slips: Slips) -> None:
        self.mask = masked(text)
        self._script, self._source, self._text, self._slips = script, script.source, text, slips
        self._line = Span(self._source, 0, 0)
        self._plain = _plain_segment().match
        self._tag_lists: dict[str, _TagList] = {}

    def _parse(self, span: Span, start: str) -> Node:
        mask, depth = self.mask[span.start : span.end], 0
        for bracket in re.findall(r"\\.|[()]", mask):
            depth = max(0, depth + (bracket == "(") - (bracket == ")"))
            if depth > MAX_NESTING:
                message = f"brackets are nested deeper than MAX_NESTING, {MAX_NESTING} levels"
                raise Fault(message, span)
        try:
            return _parser().parse(mask, start=start)
        except UnexpectedCharacters as error:
            at, expected = error.pos_in_stream or 0, error.allowed
        except UnexpectedToken as error:
            at = len(mask) if error.token.type == "$END" else error.token.start_pos or 0
            expected = error.expected
        raise hints.explain(start, mask, at, expected, span)

    def _tree(self, start: int, end: int, kind: str) -> Node:
        self._line = Span(self._source, start, end)
        return self._parse(self._line, kind)

    def _span(self, *parts: Node) -> Span:
        """From the first token to the last, or the whole line if there is none."""
        ends = [_edge(part, side) for part in parts for side in (0, -1)]
        if not (offsets := [end for end in ends if end is not None]):
            return self._line
        return Span(self._source, self._line.start + offsets[0], self._line.start + offsets[-1])

    # Headers

    def header(self, start: int, end: int) -> Header:
        name, *others = self._tree(start, end, "header").children
        width, tags = 1, NO_TAGS
        for token in others:
            span = self._span(token)
            if token.type == "COLUMN":
                width = _number(span.text, span)
            elif token.type == "TAGS":
                (has, lacks), operations = self._tag_list(span)
                if lacks or operations:
                    raise Fault("default tags are plain tags", span, "remove `-`, `|` and `^`")
                tags |= has
        return Header(self._span(name).text, self._span(name), width, tags)

    def alias(self, start: int, end: int) -> list[Span]:
        return [self._span(name) for name in self._tree(start, end, "header").children]

    # Tags

    def _tag_list(self, span: Span) -> _TagList:
        text = span.text
        if text not in self._tag_lists:
            if text.count("[") != text.count("]"):
                raise Fault("this list of tags is never closed", span, "add `]`")
            inner = Span(self._source, span.start + 1, span.end - 1)
            has, lacks, operations = set(), set(), []

            def name(tag: Token) -> str:
                return inner.text[tag.start_pos : tag.end_pos]

            for part in self._parse(inner, "tags").children:
                if isinstance(part, Token):
                    has.add(name(part))
                elif part.data == "without":
                    lacks.add(name(part.children[0]))
                else:
                    operator, *operands = part.children
                    operations.append((operator[0], frozenset(map(name, operands))))
            for tag in sorted(has & lacks):
                raise Fault(f"this has both `{tag}` and `-{tag}`", span, "remove one of them")
            plain = Filter(frozenset(has), frozenset(lacks))
            self._tag_lists[text] = _TagList(plain, tuple(operations))
        return self._tag_lists[text]

    def _filters(self, lists: list[Span]) -> list[Filter]:
        """The alternatives that a mention's lists of tags stand for."""
        plain, operations = self._tag_list(lists[0]) if lists else _NO_LIST
        for span in lists[1:]:
            second = self._tag_list(span)
            if (both := plain.joined(second.filter)) and not (operations or second.operations):
                plain = both
            else:
                label = "it contradicts the first, or one has `|` or `^`; write one list"
                self._slips.add("lists", "this second list of tags is ignored", span, label)
        filters = [plain]
        for operator, operands in operations:
            self._script.spend(10 * len(filters) * len(operands), lists[0], "use fewer `|` and `^`")
            choices = [
                Filter(frozenset([tag]), operands - {tag} if operator == "^" else NO_TAGS)
                for tag in sorted(operands)
            ]
            filters = [both for each in filters for one in choices if (both := each.joined(one))]
        if not filters:
            label = "the item is left out of its line"
            self._slips.add("lists", "these tags contradict each other", lists[0], label)
        return filters

    def _own_tags(self, lists: list[Span], defaults: Tags) -> Tags:
        """Of an entry's two lists, lexd keeps the second."""
        (has, lacks), operations = last = self._tag_list(lists[-1])
        if operations:
            raise Fault("an entry has plain tags", lists[-1], "`|` and `^` belong in patterns")
        if not lacks <= defaults:
            label = "`-` removes a tag that the LEXICON line gives"
            raise Fault(f"`{min(lacks - defaults)}` is not a default tag", lists[-1], label)
        if len(lists) > 1 and self._tag_list(lists[0]) != last:
            label = "only the tags after the colon count; write them all there"
            self._slips.add("sides", "these tags are ignored", lists[0], label)
        return (defaults - lacks) | has if defaults else has

    # Entries

    def row(self, start: int, end: int, header: Header) -> Row:
        segments: list[Segment] = []
        source, text, at = self._source, self._text, start
        while at < end and (match := self._plain(self.mask, at, end)):
            form, first, colon, other, second, _ = match.groups("")
            left = right = symbols(text[at : at + len(form)], form)
            if colon:
                right = symbols(text[match.start(4) : match.end(4)], other)
            tags = header.tags
            if first or second:
                lists = [Span(source, *match.span(group)) for group in (2, 5) if match[group]]
                tags = self._own_tags(lists, tags)
            segments.append(Segment(left, right, Span(source, at, match.start(6)), tags))
            at = match.end()
        if at < end:
            nodes = self._tree(at, end, "row").children
            segments += [self._segment(node, header.tags) for node in nodes]
        if len(segments) != header.width:
            few = len(segments) < header.width
            raise Fault(
                f"`{header.name}` has {header.width} column{'s' * (header.width != 1)}, "
                f"and this entry has {len(segments)}",
                Span(source, start, end),
                "write `:` for an empty column" if few else "write `\\ ` for a space in a form",
            )
        return tuple(segments)

    def _segment(self, node: Node, tags: Tags) -> Segment:
        sides: list[Symbols] = [()]
        lists: dict[int, Span] = {}
        regex = None
        for part in node.children:
            span = self._span(part)
            if isinstance(part, Tree):
                regex = self._regex(part, "")
            elif part.type == "TAGS":
                if lists.setdefault(len(sides), span) != span:
                    raise Fault("this side already has its tags", span, "write one list: `[a,b]`")
            elif part.type == "COLON":
                if len(sides) > 1:
                    raise _second_colon(span)
                sides.append(())
            elif part.type == "FORM":
                if regex:
                    label = "move it between the slashes, or write `\\/` for a slash"
                    raise Fault("text follows a regular expression", span, label)
                sides[-1] += symbols(span.text, part)
        tags = self._own_tags(list(lists.values()), tags) if lists else tags
        return Segment(sides[0], sides[-1], self._span(node), tags, regex)

    def _regex(self, node: Node, mode: str) -> Regex:
        options = []
        for option in node.children:
            items: list[Run | Regex] = []
            for nested, parts in groupby(option.children, lambda part: isinstance(part, Tree)):
                if nested:
                    items += [self._regex(p.children[0], "".join(p.children[1:])) for p in parts]
                else:
                    items.append(self._run(list(parts)))
            options.append(tuple(items))
        return Regex(tuple(options), mode)

    def _run(self, tokens: list[Token]) -> Run:
        sides: list[list[Symbols]] = [[]]
        for token in tokens:
            span = self._span(token)
            if token.type == "CLASS":
                sides[-1].append(self._class(span, token))
            elif token.type == "SYMBOL":
                sides[-1].append(symbols(span.text, token))
            elif len(sides) > 1:
                raise _second_colon(span)
            else:
                sides.append([])
        return Run(tuple(sides[0]), tuple(sides[1]) if len(sides) > 1 else None)

    def _class(self, span: Span, mask: str) -> Symbols:
        members: list[str] = []
        pending = spelt_symbols(span.text[1:-1], mask[1:-1])[::-1]
        while pending:
            symbol, spelling = pending.pop()
            if spelling == "-" and members and pending:
                first, last = members[-1], pending.pop()[0]
                if len(first + last) > 2 or first > last:
                    label = "a range goes up from one character to another; `\\-` is a hyphen"
                    raise Fault(f"`{first}-{last}` is not a range", span, label)
                self._script.spend(ord(last) - ord(first), span, "narrow the range")
                codes = range(ord(first) + 1, ord(last) + 1)
                members += [chr(code) for code in codes if not 0xD800 <= code < 0xE000]
            else:
                members.append(symbol)
        if not members:
            label = "remove it, or write `\\[\\]` for the brackets"
            self._slips.add("class", "this class is empty, and stands for nothing", span, label)
        return tuple(members) or (NOTHING,)

    # Patterns

    def line(self, start: int, end: int) -> Line:
        return Line(self._slots(self._tree(start, end, "line")), self._line)

    def _slots(self, line: Node) -> tuple[Slot, ...]:
        slots: list[Slot] = []
        for part in line.children:
            if isinstance(part, Token):
                slots.append(str(part))
            elif mentions := tuple(each for item in part.children for each in self._item(item)):
                slots.append(mentions)
        return tuple(slots)

    def _item(self, item: Node) -> list[Mention]:
        node, mode = item.children[0], "".join(item.children[1:])
        span, parts = self._span(node), node.children
        lists = [self._span(p) for p in parts if isinstance(p, Token) and p.type == "TAGS"]
        sides: list[Column | None] = [None]
        optional = False
        if node.data == "reference":
            for part in parts:
                if isinstance(part, Tree):
                    name, *brackets = map(self._span, part.children)
                    sides[-1] = Column(
                        name.text, *(_number(b.text.lstrip("?"), b) for b in brackets)
                    )
                    optional |= any(each.text[0] == "?" for each in brackets)
                elif part.type == "COLON":
                    sides.append(None)
        else:
            own = self._span(*parts[:3])
            text = self._text[own.start : min(own.end, own.start + _SHOWN_CHARACTERS)]
            key = f"{text}, line {own.line}:{own.column}"
            sides = [Column(key)]
            if node.data == "group":
                self._script.patterns[key] = Block(own, [Line(self._slots(parts[1]), own)])
            else:
                segment = self._segment(parts[1], NO_TAGS)._replace(span=own)
                self._script.tables[key] = Table(own, 1, [(segment,)])
        return [
            Mention(sides[0], sides[-1], span, each, optional, mode)
            for each in self._filters(lists)
        ]


def _edge(part: Node, side: int) -> int | None:
    """Where a part starts, or with a `side` of -1, ends."""
    if isinstance(part, Token):
        return part.end_pos if side else part.start_pos
    edges = (_edge(child, side) for child in part.children[:: side or 1])
    return next((edge for edge in edges if edge is not None), None)


def _number(brackets: str, span: Span) -> int:
    if not (match := re.fullmatch(r"\(0*([1-9][0-9]{0,8})\)", brackets)):
        label = "columns count from 1, as in `Name(1)`; put a space before a bracketed pattern"
        raise Fault(f"`{span.text}` is not a number of a column", span, label)
    return int(match[1])


def _second_colon(span: Span) -> Fault:
    return Fault("this is a second colon", span, "a form has two sides; write `\\:` for a colon")
