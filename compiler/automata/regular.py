"""Patterns as minimal automata.

A `Term` is a pattern in which every leaf is a bit mask over the things that it may match: pairs for
a two-level rule, symbols elsewhere. Set algebra is folded into the masks, so `[ ? - ?:Vowel ]*` is
one repetition of one mask, and equal subpatterns are equal terms, which are compiled once.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from ..kernel import acceptors
from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import one_of
from .budget import share
from .graph import Ints
from .patterns import Expanded, Leaf, Surroundings

Term = int | tuple[str, tuple["Term", ...]]
EMPTY: Term = "sequence", ()


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(numbers: Iterable[int]) -> int:
    return reduce(or_, (1 << number for number in numbers), 0)


def fold(expanded: Expanded, leaf_mask: Callable[[Leaf], int], edge: int) -> Term:
    if isinstance(expanded, Leaf):
        return leaf_mask(expanded)
    if expanded.kind == "edge":
        return edge
    return combined(expanded.kind, [fold(item, leaf_mask, edge) for item in expanded.items])


def combined(kind: str, items: Sequence[Term]) -> Term:
    masks = [item for item in items if isinstance(item, int)]
    if kind == "choice" and masks:
        items = [reduce(or_, masks), *(item for item in items if not isinstance(item, int))]
    elif kind == "difference" and len(masks) == len(items):
        return masks[0] & ~reduce(or_, masks[1:])
    elif kind == "intersection" and len(masks) == len(items):
        return reduce(and_, masks)
    if len(items) == 1 and kind != "repetition":
        return items[0]
    return kind, tuple(items)


class Place(NamedTuple):
    """`Surroundings` as terms."""

    contexts: tuple[tuple[Term, Term], ...]
    exceptions: tuple[tuple[Term, Term], ...]
    skipped: Term | None

    @classmethod
    def of(cls, surroundings: Surroundings, term: Callable[[Expanded], Term]) -> "Place":
        contexts, exceptions = (
            tuple((term(left), term(right)) for left, right in each)
            for each in (surroundings.contexts, surroundings.exceptions)
        )
        return cls(
            contexts, exceptions, term(surroundings.skipped) if surroundings.skipped else None
        )

    def masks(self) -> set[int]:
        terms = [side for context in self.contexts + self.exceptions for side in context]
        return {mask for term in (*terms, self.skipped or 0) for mask in masks_in(term)}


def masks_in(term: Term) -> Iterator[int]:
    if isinstance(term, int):
        yield term
    else:
        for item in term[1]:
            yield from masks_in(item)


class Table(NamedTuple):
    """A deterministic automaton over pairs, as a `RuleSet` takes it."""

    rows: Ints
    columns: Ints


def dense(acceptor: Acceptor, labels: Sequence[int] | Ints, edge: int | None = None) -> Table:
    """Pair i is read as `labels[i]`, or passed over if that is 0.

    With `edge`, the acceptor reads that label before and after every word.
    """
    source, read, target, ends = acceptor.arrays()
    columns = np.asarray(labels, np.int32)
    width = max(columns.max(initial=0), read.max(initial=0), edge or 0) + 2
    rows = np.full((len(ends), width), -1, np.int32)
    rows[source, read] = target
    rows[:, 0], rows[:, -1] = np.arange(len(ends)), ends
    if edge is not None:  # the start is never entered again, so the state after it takes its row
        rows[:, -1] = np.append(ends, False)[rows[:, edge]]
        rows[0] = rows[max(rows[0, edge], 0)]
    return Table(rows, columns)


class Automata:
    """Compiles terms, whose masks `labels` turns into labels, within a rule's budget of states."""

    def __init__(self, labels: Callable[[int], Iterable[int]], max_states: int) -> None:
        self._labels, self.limit = labels, share(max_states)
        self._compiled: dict[Term, Acceptor] = {}
        self._sides: dict[tuple[Term, Term | None, bool], Acceptor] = {}

    def union(self, items: Iterable[Acceptor]) -> Acceptor:
        """Two at a time, since a union of many can be far larger than its minimal form."""
        level = list(items) or [one_of(())]
        while len(level) > 1:
            merged = zip(level[::2], level[1::2], strict=False)
            odd = level[len(level) & ~1 :]
            level = [acceptors.either(a, b, self.limit) for a, b in merged] + odd
        return level[0]

    def sequence(self, *items: Acceptor) -> Acceptor:
        return acceptors.sequence(items, self.limit)

    def repeated(self, item: Acceptor) -> Acceptor:
        return acceptors.repeated(item, self.limit)

    def both(self, left: Acceptor, right: Acceptor) -> Acceptor:
        return acceptors.both(left, right, self.limit)

    def without(self, left: Acceptor, right: Acceptor) -> Acceptor:
        return left if right.is_empty else acceptors.without(left, right, self.limit)

    def ignoring(self, item: Acceptor, ignored: Acceptor) -> Acceptor:
        return item if ignored.is_empty else acceptors.ignoring(item, ignored, self.limit)

    def mapped(self, item: Acceptor, changes: Mapping[int, Iterable[int]]) -> Acceptor:
        return acceptors.mapped(item, changes, self.limit)

    def environment(self, place: Place, centre: Acceptor, frame: tuple[int, int]) -> Acceptor:
        """The words in which `centre` stands in a context, and in no exception.

        `frame` holds the masks of all that can be inside a word, and of the edge at both its ends.
        If that is 0, the edge is a pair like any other.
        """
        contexts, exceptions = (
            self._contexts(each, centre, place.skipped, frame)
            for each in (place.contexts, place.exceptions)
        )
        return self.without(contexts, exceptions)

    def _contexts(
        self,
        contexts: Iterable[tuple[Term, Term]],
        centre: Acceptor,
        skipped: Term | None,
        frame: tuple[int, int],
    ) -> Acceptor:
        """Contexts that share a side are joined on the other side first."""
        lefts: dict[Term, dict[Term, None]] = {}
        for left, right in contexts:
            lefts.setdefault(right, {})[left] = None
        rights: dict[tuple[Term, ...], list[Term]] = {}
        for right, own in lefts.items():
            rights.setdefault(tuple(own), []).append(right)
        return self.union(
            self.sequence(
                self.union(self.side(left, skipped, frame, True) for left in before),
                centre,
                self.union(self.side(right, skipped, frame, False) for right in after),
            )
            for before, after in rights.items()
        )

    def side(
        self, term: Term, skipped: Term | None, frame: tuple[int, int], left: bool
    ) -> Acceptor:
        """All that can stand before a centre that has this on its left, or after one."""
        key = term, skipped, left
        if key not in self._sides:
            inside, edge = frame
            near = self.of(term if skipped is None else ("ignoring", (term, skipped)))
            rest = self.of(("repetition", (inside | edge,)))
            side = self.sequence(rest, near) if left else self.sequence(near, rest)
            if edge:
                whole: tuple[Term, ...] = edge, ("repetition", (inside,))
                side = self.both(side, self.of(("sequence", whole if left else whole[::-1])))
            self._sides[key] = side
        return self._sides[key]

    def of(self, term: Term) -> Acceptor:
        found = self._compiled.get(term)
        if found is None:
            found = self._compiled[term] = self._compile(term)
        return found

    def _compile(self, term: Term) -> Acceptor:
        if isinstance(term, int):
            return one_of(self._labels(term))
        kind, items = term[0], [self.of(item) for item in term[1]]
        match kind:
            case "choice":
                return self.union(items)
            case "difference":
                return self.without(items[0], self.union(items[1:]))
            case "intersection":
                return reduce(self.both, items)
            case "ignoring":
                return self.ignoring(*items)
            case "repetition":
                return self.repeated(*items)
        return self.sequence(*items)
