"""Patterns as minimal automata.

A `Term` is a pattern in which every leaf is a bit mask over the things that it may match: pairs for
a two-level rule, symbols elsewhere. Set algebra is folded into the masks, so `[ ? - ?:Vowel ]*` is
one repetition of one mask, and equal subpatterns are equal terms, which are compiled once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
import pynini

from ..kernel.product import TooManyStates
from .budget import share
from .graph import Fst, Graph, Ints, minimal
from .patterns import Expanded, Leaf, Surroundings

Term = int | tuple[str, tuple["Term", ...]]
ONE = pynini.Weight.one("tropical")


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
    items = [fold(item, leaf_mask, edge) for item in expanded.items]
    masks = [item for item in items if isinstance(item, int)]
    if expanded.kind == "choice" and masks:
        items = [reduce(or_, masks), *(item for item in items if not isinstance(item, int))]
    elif expanded.kind == "difference" and len(masks) == len(items):
        return masks[0] & ~reduce(or_, masks[1:])
    if len(items) == 1 and expanded.kind != "repetition":
        return items[0]
    return expanded.kind, tuple(items)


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


def one_of(labels: Iterable[int]) -> Fst:
    return _arcs(((label, label) for label in labels), loop=False)


def any_of(labels: Iterable[int]) -> Fst:
    """Any number of these labels."""
    return mapping((label, label) for label in labels)


def mapping(pairs: Iterable[tuple[int, int]]) -> Fst:
    """The transducer that replaces labels one by one."""
    return _arcs(pairs, loop=True)


def _arcs(pairs: Iterable[tuple[int, int]], loop: bool) -> Fst:
    fst = pynini.Fst()
    fst.set_start(fst.add_state())
    end = 0 if loop else fst.add_state()
    fst.set_final(end)
    for input, output in sorted(set(pairs)):
        fst.add_arc(0, pynini.Arc(input, output, ONE, end))
    return fst


def sequence(*items: Fst) -> Fst:
    result = pynini.accep("")
    for item in items:
        result.concat(item)
    return result


def both(left: Fst, right: Fst) -> Fst:
    return pynini.intersect(left, right)


def image(acceptor: Fst, transducer: Fst) -> Fst:
    return pynini.compose(acceptor, transducer).project("output")


def is_empty(fst: Fst) -> bool:
    return bool(fst.copy().connect().num_states() == 0)


def dense(acceptor: Fst, labels: Sequence[int] | Ints, edge: int | None = None) -> Ints:
    """The table of a `RuleSet` for a deterministic acceptor. Pair i is read as `labels[i]`.

    With `edge`, the acceptor reads that label before and after every word.
    """
    graph = Graph.from_fst(acceptor)
    width = max(np.max(labels, initial=0), graph.input.max(initial=0), edge or 0) + 1
    targets = np.full((graph.size + 1, width), -1, np.int32)  # the last row is a dead state
    targets[graph.source, graph.input] = graph.target
    start, final = graph.start, np.append(graph.is_final, False)
    if edge is not None:
        start, final = int(targets[start, edge]), final[targets[:, edge]]
    # Row 0 is a copy of the start's. Arcs still lead to the original, which costs one more vector.
    table = np.column_stack([np.where(targets < 0, -1, targets + 1)[:, labels], final])
    return np.vstack([table[start], table]).astype(np.int32)


class Automata:
    """Compiles terms, whose masks `labels` turns into labels. Results must not be changed."""

    def __init__(self, labels: Callable[[int], Iterable[int]], max_states: int) -> None:
        self._labels, self._max_states = (
            labels,
            max_states,
        )
        self._compiled: dict[Term, Fst] = {}
        self._sides: dict[tuple[Term, Term | None, bool], Fst] = {}

    def minimal(self, fst: Fst) -> Fst:
        """Uses `fst` up."""
        result = minimal(fst, self._max_states)
        if result.num_states() > share(self._max_states):  # each becomes a row of a table
            raise TooManyStates
        return result

    def union(self, items: Iterable[Fst]) -> Fst:
        """Two at a time, since a union of many can be far larger than its minimal form."""
        level = list(items) or [pynini.Fst()]
        while len(level) > 1:
            merged = zip(level[::2], level[1::2], strict=False)
            level = [self.minimal(a.copy().union(b)) for a, b in merged] + level[len(level) & ~1 :]
        return level[0]

    def without(self, left: Fst, right: Fst) -> Fst:
        """`right` must be deterministic."""
        return left if not right.num_states() else self.minimal(pynini.difference(left, right))

    def skipping(self, fst: Fst, skipped: Fst) -> Fst:
        """`fst` with strings of `skipped` allowed before and after each label."""
        labels = np.unique(Graph.from_fst(fst).input).tolist()
        inserting = pynini.cross(pynini.accep(""), skipped).union(one_of(labels)).closure()
        return self.minimal(image(fst, inserting))

    def _context(
        self, left: Term, centre: Fst, right: Term, skipped: Term | None, frame: tuple[int, int]
    ) -> Fst:
        """The words, between their edges, in which `centre` has `left` before and `right` after it.

        `frame` holds the masks of all that can be inside a word, and of the edge.
        """
        before, after = (
            self._side(left, skipped, frame, True),
            self._side(right, skipped, frame, False),
        )
        return self.minimal(sequence(before, centre, after))

    def environment(self, place: Place, centre: Fst, frame: tuple[int, int]) -> Fst:
        """The union of the contexts, less the exceptions."""
        contexts, exceptions = (
            self.union(
                self._context(left, centre, right, place.skipped, frame) for left, right in each
            )
            for each in (place.contexts, place.exceptions)
        )
        return self.without(contexts, exceptions)

    def _side(self, term: Term, skipped: Term | None, frame: tuple[int, int], left: bool) -> Fst:
        key = term, skipped, left
        if key not in self._sides:
            inside, edge = frame
            fst = (
                self.of(term) if skipped is None else self.skipping(self.of(term), self.of(skipped))
            )
            rest = self.of(("repetition", (inside | edge,)))
            whole: tuple[Term, ...] = edge, ("repetition", (inside,))
            framed = self.of(("sequence", whole if left else whole[::-1]))
            self._sides[key] = self.minimal(
                both(sequence(rest, fst) if left else sequence(fst, rest), framed)
            )
        return self._sides[key]

    def of(self, term: Term) -> Fst:
        if term not in self._compiled:
            self._compiled[term] = self._compile(term)
        return self._compiled[term]

    def _compile(self, term: Term) -> Fst:
        if isinstance(term, int):
            return one_of(self._labels(term))
        kind, items = term[0], [self.of(item) for item in term[1]]
        if kind == "choice":
            return self.union(items)
        if kind == "difference":
            return self.without(items[0], self.union(items[1:]))
        joined = sequence(*items)
        return self.minimal(joined.closure() if kind == "repetition" else joined)
