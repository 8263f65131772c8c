"""Writing patterns out as lexicons, once for each selection of tags.

A line is walked from left to right. At each place there is a node for each set of debts that can be
open there (see `columns`), so a line without aligned mentions is a chain, and ends up as one entry.

As in lexd, a repeated pattern leads back to the node before it, whatever else leaves from there,
and `<` leads from the pattern's start to the node before it. `slips` warns where that shows.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ... import model
from ...diagnostics import Fault, Report
from ...limits import MAX_NESTING
from ...model import Choice, Lexicon, Name, Pattern, Repetition
from ...source import Span
from .columns import Columns, Debt, Opening, Plan
from .names import check_names
from .paths import Edge, Lexicons, Paths
from .script import (
    BACKWARD,
    FORWARD,
    START,
    Filter,
    Mention,
    Script,
    Segment,
    Slot,
    TooLarge,
    is_anonymous,
)
from .slips import Slips, check_repetitions
from .variants import variants

Debts = tuple[Debt, ...]
Layer = list[tuple[Debts, int]]
"""The nodes at one place of a line, each with what it owes to each thread."""


class Move(NamedTuple):
    """One way past a slot: a name to go through as `mention` says, or pieces to choose from."""

    node: int
    debts: Debts
    mention: Mention
    through: Name | Sequence[Segment]


class Translation:
    """`fruitful` says of each line and mention that was tried whether it ever gave anything."""

    def __init__(self, script: Script, report: Report, slips: Slips) -> None:
        self._script, self._report, self._slips = script, report, slips
        self._lexicons = Lexicons()
        self._columns = Columns(script, self._lexicons, slips)
        self._patterns: dict[tuple[str, Filter], Name | None] = {}
        self._open: dict[tuple[str, Filter], None] = {}
        self.fruitful: dict[Span, bool] = {}

    def lexicons(self) -> dict[str, Lexicon]:
        block = self._script.patterns.get(START)
        span = block.span if block else Span(self._script.source, 0, 0)
        start = self._pattern(START, Filter(), span) if block else None
        if not start and not self._report.errors:
            label = "no line under `PATTERNS` gives any"
            self._slips.add("empty", "this grammar has no words", span, label)
        return self._lexicons.from_root(start, span)

    def _pattern(self, name: str, selection: Filter, span: Span) -> Name | None:
        key = name, selection
        if key in self._open:
            cycle = [each for each, _ in [*self._open][[*self._open].index(key) :]]
            route = " -> ".join(each for each in [*cycle, name] if not is_anonymous(each))
            raise Fault(f"a pattern contains itself: {route}", span, "repeat with `*` or `+`")
        if key not in self._patterns:
            if len(self._open) > MAX_NESTING:
                raise TooLarge(
                    f"patterns are nested deeper than MAX_NESTING, {MAX_NESTING} levels", span
                )
            self._open[key] = None
            block, paths = self._script.patterns[name], Paths()
            readings = [
                (line, slots)
                for line in block.lines
                for slots in variants(line, selection, self._script)
            ]
            for line in block.lines:
                self._note(line.span, False)
            for line, slots in readings:
                check_repetitions(slots, len(readings) > 1, self._script, self._slips)
                ends = len(paths.ends)
                self._draw(paths, slots, line.span)
                self._note(line.span, len(paths.ends) > ends)
            del self._open[key]
            title = "PATTERNS" if name == START else name + str(selection)
            self._patterns[key] = paths.written(self._lexicons, title, block.span)
        return self._patterns[key]

    def _note(self, span: Span, gave: bool) -> None:
        self.fruitful[span] = gave or self.fruitful.get(span, False)

    def _draw(self, paths: Paths, slots: Sequence[Slot], span: Span) -> None:
        try:
            plan = self._columns.plan(slots)
        except Fault as fault:
            self._report.add(fault.diagnostic)
            plan = Plan({}, {}, set())
        layer: Layer = [(((),) * len(plan.openings), paths.link(0, paths.node(), span))]
        for place, slot in enumerate(slots):
            if slot == BACKWARD:
                for _, node in layer:
                    paths.link(0, node, span)
            elif isinstance(slot, str):
                paths.ends |= {node: span for _, node in layer}
            elif layer and place not in plan.joined:
                if place in plan.openings:
                    moves = self._first(
                        paths, layer, slot[0], plan.openings[place], len(slots) - place
                    )
                elif place in plan.threads:
                    moves = self._later(layer, slot[0], plan.threads[place])
                else:
                    moves = self._free(layer, slot)
                layer = self._step(paths, moves, place == 0, self._comes_back(slots, place))
        paths.ends |= {node: span for _, node in layer}

    def _comes_back(self, slots: Sequence[Slot], place: int) -> bool:
        """Whether something leads to the node after a slot, other than through the slot."""
        after = next((slot for slot in slots[place + 1 : place + 3] if slot != FORWARD), ())
        if isinstance(after, str):
            return True
        return any(each.repeats and self._script.is_pattern(each) for each in after)

    def _step(self, paths: Paths, moves: Iterator[Move], first: bool, comes_back: bool) -> Layer:
        shared: dict[Debts, int] = {}
        own: Layer = []
        for node, debts, mention, through in moves:
            span, loops = mention.span, mention.repeats and self._script.is_pattern(mention)
            if isinstance(through, Name) and (loops or (comes_back and mention.mode == "+")):
                end = paths.link(node, paths.node(), span, through)
                own.append((debts, end))
                if loops:
                    paths.link(end, 0 if first else node, span)
                else:
                    paths.link(end, end, span, through)
                if mention.mode == "*":
                    paths.link(node, end, span)
                continue
            end = shared.get(debts) or shared.setdefault(debts, paths.node())
            if isinstance(through, Name):
                paths.link(node, end, span, *_quantified(through, mention))
            else:
                paths.edges[node] += [
                    Edge(end, piece.span, (self._columns.single(mention, piece),))
                    if piece.regex
                    else Edge(end, piece.span, (), piece[:2])
                    for piece in through
                ]
        return [*shared.items(), *own]

    def _free(self, layer: Layer, slot: tuple[Mention, ...]) -> Iterator[Move]:
        for mention in slot:
            name = self._whole(mention)
            self._note(mention.span, name is not None)
            if name:
                yield from (Move(node, debts, mention, name) for debts, node in layer)

    def _whole(self, mention: Mention) -> Name | None:
        """A faulty mention stands for an empty entry, so that the rest of its line is checked."""
        try:
            if self._script.unread.isdisjoint(mention.names):
                check_names(mention, self._script)
                if self._script.is_pattern(mention):
                    return self._pattern(mention.names[0], mention.filter, mention.span)
                return self._columns.whole(mention)
        except TooLarge:
            raise
        except Fault as fault:
            self._report.add(fault.diagnostic)
        return self._lexicons.new("", mention.span, [model.Entry((), (), mention.span)]).name

    def _first(
        self, paths: Paths, layer: Layer, mention: Mention, opening: Opening, remaining: int
    ) -> Iterator[Move]:
        columns, (thread, groups) = self._columns, opening
        self._note(mention.span, bool(groups))
        way_out = (
            "every entry here meets every entry of the other lexicons that are mentioned twice"
        )
        self._script.spend((len(layer) - 1) * len(groups) * remaining, mention.span, way_out)
        title = f"{columns.title(mention)}, line {mention.span.line}"
        paths.titles |= {node: title for _, node in layer}
        for debt, pieces in groups.items():
            ways: Sequence[Name | Sequence[Segment]] = [pieces]
            if mention.repeats:
                ways = [columns.single(mention, piece) for piece in pieces]
            elif mention.mode or (len(layer) > 1 and len(pieces) > 1):
                ways = [columns.lexicon(mention, pieces)]
            for debts, node in layer:
                owed = (*debts[:thread], debt, *debts[thread + 1 :])
                yield from (Move(node, owed, mention, way) for way in ways)

    def _later(self, layer: Layer, mention: Mention, thread: int) -> Iterator[Move]:
        self._note(mention.span, any(debts[thread][0] for debts, _ in layer))
        for debts, node in layer:
            if piece := debts[thread][0]:
                owed = (*debts[:thread], debts[thread][1:], *debts[thread + 1 :])
                yield Move(node, owed, mention, self._columns.single(mention, piece))


def _quantified(name: Name, mention: Mention) -> list[Pattern]:
    if mention.mode == "?":
        return [Choice((name, model.Sequence((), mention.span)), mention.span)]
    again: list[Pattern] = [Repetition(name, mention.span)] if mention.repeats else []
    return again if mention.mode == "*" else [name, *again]
