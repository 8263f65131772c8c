"""The entries that a mention of a lexicon selects, and keeping several mentions in step.

In `Stem(1) [<n>:] Stem(2)`, what matters about an entry once its first column is written is only
its second: its `Debt`. Entries with the same debt share all that follows.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...diagnostics import Fault, counted
from ...model import NOTHING, Entry, Name
from ...source import Span
from .paths import Lexicons
from .regexes import regex_lexicon
from .script import Column, Filter, Mention, Script, Segment, Slot, is_anonymous
from .slips import Slips

Pieces = list[Segment | None]
"""What a mention takes from each entry of its lexicon. None where its tags reject the entry."""

Debt = tuple[Segment | None, ...]
"""What the later mentions will take from the chosen entry."""


class Opening(NamedTuple):
    """The first of several mentions: its pieces, by their debts."""

    thread: int
    groups: dict[Debt, list[Segment]]


class Plan(NamedTuple):
    """By place in a line: the first mentions, the later ones, and those joined to a neighbour.

    A thread is all the mentions that take the same entry.
    """

    openings: dict[int, Opening]
    threads: dict[int, int]
    joined: set[int]


class Columns:
    def __init__(self, script: Script, lexicons: Lexicons, slips: Slips) -> None:
        self._script, self._lexicons, self._slips = script, lexicons, slips
        self._pieces: dict[tuple[Column | None, Column | None, Filter], Pieces] = {}
        self._wholes: dict[tuple[Column | None, Column | None, Filter, bool], Name | None] = {}
        self._singles: dict[Segment, Name] = {}

    def title(self, mention: Mention) -> str:
        """The mention as lexd spells it."""
        left, right = (
            ""
            if side is None
            else f"{side.name}({side.number})"
            if self._script.tables[side.name].width > 1
            else side.name
            for side in (mention.left, mention.right)
        )
        sides = left if left == right else f"{left}:{right}"
        return sides if is_anonymous(left) else sides + str(mention.filter)

    def pieces(self, mention: Mention) -> Pieces:
        key = mention.left, mention.right, mention.filter
        if key not in self._pieces:
            self._pieces[key] = self._select(mention)
        absent = [Segment((), (), mention.span)] if mention.optional else []
        return [*self._pieces[key], *absent]

    def _column(self, side: Column, span: Span) -> list[Segment]:
        table = self._script.tables[side.name]
        if side.number > table.width:
            label = f"line {table.span.line} gives it {counted(table.width, 'column')}"
            raise Fault(f"`{side.name}` has no column {side.number}", span, label)
        return [row[side.number - 1] for row in table.rows]

    def _select(self, mention: Mention) -> Pieces:
        left, right, span, (has, lacks) = mention[:4]
        segments = self._column(left or right or Column(""), span)
        if not right:
            segments = [Segment(s.left, (), s.span, s.tags, s.regex) for s in segments]
        elif not left:
            segments = [Segment((), s.right, s.span, s.tags, s.regex) for s in segments]
        elif left != right:
            others = self._column(right, span)
            if len(others) != len(segments):
                raise Fault(
                    f"`{left.name}` and `{right.name}` cannot be paired entry by entry",
                    span,
                    f"one has {len(segments):,} and the other {len(others):,}; make them as long",
                )
            # Within one lexicon, lexd drops a regular expression that stands on the right.
            foreign = left.name != right.name
            segments = [
                Segment(
                    a.left,
                    b.right,
                    a.span,
                    a.tags | b.tags,
                    a.regex or (b.regex if foreign else None),
                )
                for a, b in zip(segments, others, strict=True)
            ]
        pieces: Pieces = [
            s if has <= s.tags and lacks.isdisjoint(s.tags) else None for s in segments
        ]
        if not (left and right and left.name == right.name):
            for piece in pieces:
                if piece and piece.regex:
                    message = (
                        f"the regular expression on line {piece.span.line} has no separate sides"
                    )
                    raise Fault(message, span, "mention its lexicon without a colon")
        return pieces

    def whole(self, mention: Mention) -> Name | None:
        """The lexicon of all that a mention selects, if that is anything."""
        key = mention.left, mention.right, mention.filter, mention.optional
        if key not in self._wholes:
            pieces = [piece for piece in self.pieces(mention) if piece]
            self._wholes[key] = self.lexicon(mention, pieces) if pieces else None
        return self._wholes[key]

    def lexicon(self, mention: Mention, pieces: Sequence[Segment]) -> Name:
        if len(pieces) == 1:
            return self.single(mention, pieces[0])
        entries = [
            Entry((), (), p.span, self.single(mention, p)) if p.regex else Entry(*p[:3])
            for p in pieces
        ]
        return self._lexicons.new(self.title(mention), mention.span, entries).name

    def single(self, mention: Mention, piece: Segment) -> Name:
        if piece not in self._singles:
            title = self.title(mention)
            self._singles[piece] = (
                regex_lexicon(piece, title, self._script, self._lexicons, self._slips)
                if piece.regex
                else self._lexicons.new(title, piece.span, [Entry(*piece[:3])]).name
            )
        return self._singles[piece]

    def plan(self, slots: Sequence[Slot]) -> Plan:
        plan, script = Plan({}, {}, set()), self._script
        mentions = {
            place: slot[0]
            for place, slot in enumerate(slots)
            if not isinstance(slot, str) and len(slot) == 1
            if all(name in script.tables and name not in script.unread for name in slot[0].names)
        }
        for thread, places in enumerate(_threads(mentions)):
            runs: list[tuple[Mention, Pieces]] = []
            for place in places:
                mention = mentions[place]
                if mention.optional != mentions[places[0]].optional:
                    message = f"`{mention.names[0]}` is optional in only a part of this line"
                    raise Fault(
                        message, mention.span, "write `Name?(1)` in every mention, or in none"
                    )
                pieces = self.pieces(mention)
                if (
                    place - 1 in places
                    and not (mention.mode or runs[-1][0].mode)
                    and not any(piece and piece.regex for piece in (*runs[-1][1], *pieces))
                ):
                    runs[-1] = runs[-1][0], list(map(_joined, runs[-1][1], pieces))
                    plan.joined.add(place)
                else:
                    runs.append((mention, pieces))
                    plan.threads[place] = thread
            groups: dict[Debt, list[Segment]] = {}
            later = [_shared(pieces, mention.span) for mention, pieces in runs[1:]]
            for first, *debt in zip(runs[0][1], *later, strict=True):
                if first:
                    groups.setdefault(tuple(debt), []).append(first)
            plan.openings[places[0]] = Opening(thread, groups)
        return plan


def _threads(mentions: dict[int, Mention]) -> Iterable[list[int]]:
    """The places that share a lexicon, directly or through a pair such as `A:B`."""
    threads: dict[str, tuple[set[str], list[int]]] = {}
    for place, mention in mentions.items():
        names, places = set(mention.names), {place}
        for name in mention.names:
            if name in threads:
                names |= threads[name][0]
                places.update(threads[name][1])
        threads |= dict.fromkeys(names, (names, sorted(places)))
    return sorted({p[0]: p for _, p in threads.values() if len(p) > 1}.values())


def _joined(one: Segment | None, other: Segment | None) -> Segment | None:
    if not (one and other):
        return None
    gap = len(one.left) - len(one.right)
    left = one.left + (NOTHING,) * -gap + other.left if other.left else one.left
    right = one.right + (NOTHING,) * gap + other.right if other.right else one.right
    return Segment(left, right, one.span)


def _shared(pieces: Pieces, span: Span) -> Pieces:
    """Equal pieces become one. As it belongs to no one entry, it has the mention's place."""
    found: dict[object, Segment] = {}
    for piece in pieces:
        if piece:
            key = piece.left, piece.right, piece.regex
            place = span if key in found else piece.span
            found[key] = Segment(piece.left, piece.right, place, regex=piece.regex)
    return [piece and found[piece.left, piece.right, piece.regex] for piece in pieces]
