"""Running rules over a graph of words.

In these graphs an arc's input is the lexicon label that it came from, and its output is the symbol
that it has become so far. A stage maps outputs to outputs, so every path still knows its entries.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..kernel.product import RuleSet
from .graph import Graph, Ints


@dataclass(frozen=True, eq=False)
class Stage:
    """Tables that all hold at once, over `pairs`, which are sorted."""

    pairs: Sequence[tuple[int, int]]
    tables: Sequence[Ints]
    symbol_count: int
    max_states: int

    def with_tables(self, tables: Sequence[Ints]) -> "Stage":
        return replace(self, tables=tables)

    def over_pairs(self, table: Ints) -> "Stage":
        """A stage for graphs from `paired`, which accepts the pairings that `table` does."""
        count = len(self.pairs) + 1
        return Stage([(pair, pair) for pair in range(1, count)], [table], count, self.max_states)

    def paired(self, words: Graph) -> Graph:
        """Every accepted pairing of the words. An output is the number of a pair, from 1."""
        arcs, final = self._rules().apply(*_arrays(words))
        origins = np.append(words.input, 0)[arcs[:, 1]]
        return Graph.of(0, final, arcs[:, 0], origins, arcs[:, 2] + 1, arcs[:, 3]).trimmed()

    def surfaces(self, paired: Graph) -> Graph:
        surface = np.array([0, *(surface for _, surface in self.pairs)])
        return paired.relabelled(paired.input, surface[paired.output])

    def apply(self, words: Graph) -> Graph:
        return self.surfaces(self.paired(words))

    def select(self, words: Graph, accepted: bool) -> Graph:
        """The words that have an accepted pairing, or those that have none. It is not trimmed."""
        arcs, final = self._rules().select(*_arrays(words), accepted, False)
        if not final.any():
            arcs = arcs[:0]
        own = arcs[:, 1]
        return Graph.of(0, final, arcs[:, 0], words.input[own], words.output[own], arcs[:, 3])

    def has(self, words: Graph, accepted: bool) -> bool:
        """Whether `select` would find a word."""
        return bool(self._rules().select(*_arrays(words), accepted, True)[1].any())

    def _rules(self) -> RuleSet:
        lexical = [symbol for symbol, _ in self.pairs]
        first = np.searchsorted(lexical, np.arange(self.symbol_count + 1))
        return RuleSet(self.tables, first.tolist(), self.max_states)


def _arrays(graph: Graph) -> tuple[int, Ints, Ints, Ints, np.ndarray]:
    return graph.start, graph.first, graph.output, graph.target, graph.is_final.view(np.uint8)
