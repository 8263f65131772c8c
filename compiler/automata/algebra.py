"""The operations on relations that need both sides of their pairs.

A relation is an acceptor of `Labels`. So union, concatenation and repetition are an acceptor's, and
intersection and difference compare pairs one by one, as they do in HFST. OpenFst does what has to
add weights.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import any_of, one_of
from .alphabet import OTHER, UNKNOWN
from .graph import Graph
from .labels import Labels
from .regular import Automata, bits


class Algebra(Automata):
    """`?` is any of `symbols`, among which are no flag diacritics."""

    def __init__(self, labels: Labels, max_states: int) -> None:
        super().__init__(bits, max_states)
        self.labels, self.max_states = labels, max_states
        alphabet = labels.alphabet
        self.unknown = alphabet.numbers.get(UNKNOWN, -1)
        unlisted = self.unknown, alphabet.boundary
        self.symbols = [n for n in range(OTHER, alphabet.first_flag) if n not in unlisted]
        self.any = one_of(labels.identities(self.symbols))
        self.anything = any_of(labels.identities(self.symbols))

    def admitted(self, relation: Acceptor) -> Acceptor:
        """A large relation that comes from outside raises the budget for what is made of it."""
        self.limit = min(self.limit + 10 * len(relation), max(self.limit, self.max_states))
        return relation

    def changed(self, relation: Acceptor, change: Callable[[int, int], list[int]]) -> Acceptor:
        """With each pair replaced by a choice of labels. Weights stay."""
        sides = self.labels.sides
        pairs = (label for label in relation.labels() if any(sides[label]))
        return self.mapped(relation, {label: change(*sides[label]) for label in pairs})

    def inverse(self, relation: Acceptor) -> Acceptor:
        return self.changed(relation, lambda upper, lower: [self.labels.pair(lower, upper)])

    def projected(self, relation: Acceptor, lower: bool) -> Acceptor:
        def side(*pair: int) -> list[int]:
            return self.labels.identities([OTHER if pair[lower] == self.unknown else pair[lower]])

        return self.changed(relation, side)

    def reverse(self, relation: Acceptor) -> Acceptor:
        return Graph.from_acceptor(relation).reversed().to_acceptor(self.max_states)

    def _weights(self, relation: Acceptor) -> list[int]:
        return [label for label in relation.labels() if not any(self.labels.sides[label])]

    def unweighted(self, relation: Acceptor) -> Acceptor:
        return self.mapped(relation, dict.fromkeys(self._weights(relation), (0,)))

    def difference(self, left: Acceptor, right: Acceptor) -> Acceptor:
        return self.without(
            left, self.ignoring(self.unweighted(right), one_of(self._weights(left)))
        )

    def intersection(self, left: Acceptor, right: Acceptor) -> Acceptor:
        if not self._weights(left) and not self._weights(right):
            return self.both(left, right)
        weight = self.labels.columns().weight
        operands = []
        for graph in map(Graph.from_acceptor, (left, right)):
            pairs = np.where(weight[graph.input], 0, graph.input)
            operands.append(replace(graph.relabelled(pairs, pairs), weight=weight[graph.input]))
        common = operands[0].composed(operands[1])
        upper, lower = np.array(self.labels.sides).T
        result = common.relabelled(upper[common.input], lower[common.input])
        return self.labels.acceptor(result, self.max_states)

    def cross(self, left: Acceptor, right: Acceptor) -> Acceptor:
        """Every string of one with every string of the other, aligned from the left."""
        left, right = self.projected(left, False), self.projected(right, True)
        above, below = ({0, *(self.labels.sides[n][0] for n in a.labels())} for a in (left, right))

        def pairs(uppers: set[int], lowers: set[int]) -> list[int]:
            found = [self.labels.pair(a, b) for a in uppers for b in lowers if a or b]
            different = OTHER in uppers & lowers and self.unknown > 0
            return found + self.labels.identities([self.unknown] * different)

        return self.intersection(
            self.sequence(
                self.changed(left, lambda a, _: pairs({a}, below)), any_of(pairs({0}, below))
            ),
            self.sequence(
                self.changed(right, lambda b, _: pairs(above, {b})), any_of(pairs(above, {0}))
            ),
        )

    def composition(self, left: Acceptor, right: Acceptor) -> Acceptor:
        result = self.applied(self.labels.transducer(left), self.labels.transducer(right))
        return self.labels.acceptor(result, self.max_states)

    def applied(self, left: Graph, right: Graph, inputs_too: bool = True) -> Graph:
        """Their composition. Each lets through the flags that only the other one has."""
        first_flag = self.labels.alphabet.first_flag
        above, below = (
            {*np.unique(side[side >= first_flag]).tolist()} for side in (left.output, right.input)
        )
        if inputs_too:
            left = left.passing_over(sorted(below - above))
        if self.unknown > 0 and self.unknown in left.output:
            right = right.doubled((right.input == OTHER) & (right.output == OTHER), self.unknown)
        return left.composed(right.passing_over(sorted(above - below)))

    def substitution(self, relation: Acceptor, old: int, new: Acceptor) -> Acceptor:
        """`new` takes the place of a symbol. On one side of a pair, only single symbols can."""
        import pynini

        labels = self.labels
        symbols = [labels.sides[n][0] for n in self.both(new, one_of(new.labels())).labels()]
        symbols += [0] * new.accepts_empty_string

        def replaced(upper: int, lower: int) -> list[int]:
            sides = [
                symbols if side == old and upper != lower else [side] for side in (upper, lower)
            ]
            return [labels.pair(a, b) for a in sides[0] for b in sides[1]]

        relation, whole = self.changed(relation, replaced), labels.pair(old, old)
        kept = one_of(label for label in relation.labels() if label != whole)
        given, others, before, after = (
            Graph.from_acceptor(each).to_fst() for each in (relation, kept, one_of([whole]), new)
        )
        result = pynini.compose(given, pynini.union(others, pynini.cross(before, after)).closure())
        return Graph.from_fst(result).inverted().to_acceptor(self.max_states)
