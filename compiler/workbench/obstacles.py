"""The pairing of a word that breaks the fewest rules, and what each of those wanted."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from ..automata.alphabet import EPSILON
from ..automata.graph import Graph
from ..automata.regular import bits
from ..automata.scopes import Application, Constraint
from ..automata.steps import Step
from ..automata.words import Path, Words
from ..diagnostics import listed
from ..model import Operator
from ..source import Span
from .derivations import Derivation

MOST_BROKEN = 4
"""A pairing that breaks more tables than this is no near miss."""

_MAX_VISITS = 100_000
_LISTED_PAIRS = 4


class Obstacle(NamedTuple):
    """Something that stops a word. `column` is where, in a derivation."""

    title: str
    span: Span | None
    wanted: str
    column: int | None = None


def nearest(
    network: Words, step: Step, pairings: Graph, most: int = MOST_BROKEN
) -> Iterator[tuple[Path, list[Constraint]]]:
    """The paths that break the fewest tables, with those, the cheapest and shortest first.

    The outputs of `pairings` are as from `Stage.paired`. A table that fails is left out from there
    on, so it counts once.
    """
    assert step.rules is not None and step.pairs is not None
    constraints, size = step.rules.constraints, len(step.pairs.pairs)
    tables = _Tables(constraints)
    weights = (pairings.weight + network.columns.weight[pairings.input]).clip(0).tolist()
    inputs, outputs, targets = (
        a.tolist() for a in (pairings.input, pairings.output, pairings.target)
    )
    order = count()
    # Broken tables, weight, length, order; then state, the tables' states, and the path backwards.
    pending: list[tuple[int, float, int, int, int, bytes, tuple[object, ...]]]
    pending = [(0, 0.0, 0, 0, pairings.start, tables.start, ())]
    seen: set[tuple[int, bytes]] = set()
    least = most
    while pending and len(seen) < _MAX_VISITS:
        broken, weight, length, _, state, states, back = heapq.heappop(pending)
        if broken > least:
            return
        if state < 0:
            least = broken
            yield _unwound(back), [constraints[i] for i in tables.failed(states)]
        elif (state, states) not in seen:
            seen.add((state, states))
            if pairings.is_final[state]:
                ended = tables.ended(states)
                cost = len(tables.failed(ended)), weight, length, next(order)
                heapq.heappush(pending, (*cost, -1, ended, back))
            for arc in range(pairings.first[state], pairings.first[state + 1]):
                after = (
                    tables.after(states, outputs[arc] - 1) if 0 < outputs[arc] <= size else states
                )
                cost = len(tables.failed(after)), weight + weights[arc], length + 1, next(order)
                path = back, (inputs[arc], outputs[arc])
                heapq.heappush(pending, (*cost, targets[arc], after, path))


def _unwound(back: tuple[object, ...]) -> Path:
    path: Path = []
    while back:
        back, arc = back  # type: ignore[assignment]
        path.append(arc)  # type: ignore[arg-type]
    return path[::-1]


class _Tables:
    """All the tables at once. Their states are the bytes of an array, with -1 for a failed one."""

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        tables = [each.table for each in constraints]
        self._cells = np.concatenate([*(table.rows.ravel() for table in tables), [-1]])
        self._starts = np.cumsum([0, *(table.rows.size for table in tables)])[:-1]
        self._widths = np.array([table.rows.shape[1] for table in tables], int)
        self._columns = np.array([table.columns for table in tables], int).T
        self.start = np.zeros(len(tables), np.int64).tobytes()

    def _read(self, states: bytes, columns: np.ndarray) -> np.ndarray:
        own = np.frombuffer(states, np.int64)
        return np.asarray(
            self._cells[np.where(own < 0, -1, self._starts + own * self._widths + columns)]
        )

    def after(self, states: bytes, pair: int) -> bytes:
        return (
            self._read(states, self._columns[pair]).astype(np.int64).tobytes() if states else states
        )

    def ended(self, states: bytes) -> bytes:
        return np.where(self._read(states, self._widths - 1) > 0, 0, -1).astype(np.int64).tobytes()

    def failed(self, states: bytes) -> list[int]:
        return [int(i) for i in np.flatnonzero(np.frombuffer(states, np.int64) < 0)]


def objections(derivation: Derivation, number: int, broken: list[Constraint]) -> list[Obstacle]:
    """What the rules of the broken tables wanted of step `number`, from left to right."""
    step = derivation.steps[number]
    assert step.rules is not None
    places, word = derivation.pairs(number)
    found: list[Obstacle] = []
    for constraint in broken:
        applications = [
            a for rule in constraint.rules for a in step.rules.applications.get(rule, ())
        ]
        own = _unlicensed if constraint.restricts else _unmet
        rule = constraint.rules[0]
        unplaced = Obstacle(f'rule "{rule.name}"', rule.span, "does not accept these pairs")
        found += [
            each._replace(
                column=min(
                    [*places, len(derivation.columns)][each.column or 0], len(derivation.columns)
                )
            )
            for each in own(applications, word)
        ] or [unplaced]
    return sorted(dict.fromkeys(found), key=lambda each: each.column or 0)


def _unlicensed(applications: list[Application], word: list[int]) -> Iterator[Obstacle]:
    for position, pair in enumerate(word):
        own = [a for a in applications if a.rule.operator.restricts and a.centre >> pair & 1]
        if own and not any(each.gives(word, position) for each in own):
            written = own[0].scope.pairs.written(pair)
            for rule in dict.fromkeys(each.rule for each in own):
                cause = max(_mismatch(each, word, position) for each in own if each.rule is rule)[1]
                wanted = f"allows `{written}` only in its context, and {cause}"
                yield Obstacle(f'rule "{rule.name}"', rule.span, wanted, position)


def _mismatch(application: Application, word: list[int], position: int) -> tuple[int, str]:
    """How far the context gets, and why no further."""
    at, fitting = application.mismatch(word, position) or (0, 0)
    pairs = application.scope.pairs
    if at <= position:
        return at, "what stands before it does not fit"
    found = (
        "the word ends"
        if at >= len(word) - (not pairs.edge)
        else f"finds `{pairs.written(word[at])}`"
    )
    wanted = dict.fromkeys(pairs.written(index).lower() for index in bits(fitting))
    if 0 < len(wanted) <= _LISTED_PAIRS:
        shown = [f"`{pairs.written(i)}`" for i in bits(fitting)]
        shown = [each for each in shown if each.islower() or each.lower() not in shown]
        return at, f"to its right expects {listed(shown, 'or')}, but {found}"
    return at, f"what stands after it does not fit: {'it ' * found.startswith('finds')}{found}"


def clashes(derivation: Derivation) -> list[Obstacle]:
    """The pairs of `<=` rules that meet in a word with no winner."""
    found = []
    for number, step in enumerate(derivation.steps):
        for clash in step.rules.clashes if step.rules else ():
            (rows, columns), state = clash.table, 0
            for pair in derivation.pairs(number)[1]:
                state = rows[state, columns[pair]] if state >= 0 else state
            if state >= 0 and rows[state, -1]:
                one, other = clash.rules
                wanted = (
                    f'clashes with rule "{other.name}": both demand a surface, and neither wins'
                )
                found.append(Obstacle(f'rule "{one.name}"', one.span, wanted))
    return found


def _unmet(applications: list[Application], word: list[int]) -> Iterator[Obstacle]:
    for each in applications:
        pairs, title = each.scope.pairs, f'rule "{each.rule.name}"'
        centre = listed((f"`{pairs.written(pair)}`" for pair in bits(each.centre)), "or")
        lexical = pairs.pairs[next(bits(each.centre))][0]
        rivals = pairs.of_lexical(lexical) & ~each.centre
        for position, pair in enumerate(word):
            if each.rule.operator is Operator.NEVER:
                if each.centre >> pair & 1 and each.holds(word, position):
                    wanted = f"forbids `{pairs.written(pair)}` here"
                    yield Obstacle(title, each.rule.span, wanted, position)
            elif (rivals >> pair & 1) and each.demands(word, position):
                wanted = f"wants {centre} here, and not `{pairs.written(pair)}`"
                yield Obstacle(title, each.rule.span, wanted, position)
        for position in range(len(word) + 1 if lexical == EPSILON else 0):
            if each.demands(word, position, gap=True):
                yield Obstacle(title, each.rule.span, f"wants {centre} inserted here", position)
