"""The labels of an acceptor that stands for a transducer: each is a pair, a weight or a mark."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernel.acceptor import Acceptor
from ..kernel.numbering import numbered
from ..model import NOTHING, Use
from .alphabet import Alphabet
from .arcs import followed
from .graph import Graph, Ints


class Columns(NamedTuple):
    """By label: its symbol on each side, its weight, and the restriction that it marks."""

    analysis: Ints
    lexical: Ints
    weight: NDArray[np.float32]
    uses: dict[Use, NDArray[np.bool_]]


class Labels(dict[tuple[str, str] | float | Use | str, int]):
    """Numbers each pair of symbols, weight, restriction and named mark when it is first asked for.

    `sides` has the numbers of each label's two symbols.
    """

    def __init__(self, alphabet: Alphabet) -> None:
        super().__init__({(NOTHING, NOTHING): 0, 0.0: 0})
        self.alphabet = alphabet
        self.sides = [(0, 0)]
        self._weights = [0.0]
        self._names = [NOTHING, *alphabet.names[1:]]

    def __missing__(self, key: tuple[str, str] | float | Use | str) -> int:
        numbers = self.alphabet.numbers
        self[key] = len(self.sides)
        self.sides.append((numbers[key[0]], numbers[key[1]]) if isinstance(key, tuple) else (0, 0))
        self._weights.append(key if isinstance(key, float) else 0)
        return self[key]

    def pair(self, upper: int, lower: int) -> int:
        return self[self._names[upper], self._names[lower]]

    def identities(self, symbols: Iterable[int]) -> list[int]:
        return [self.pair(symbol, symbol) for symbol in symbols]

    def columns(self) -> Columns:
        analysis, lexical = np.array(self.sides, np.int32).T
        uses = {use: np.arange(len(analysis)) == self.get(use, -1) for use in Use}
        return Columns(analysis, lexical, np.array(self._weights, np.float32), uses)

    def transducer(self, acceptor: Acceptor) -> Graph:
        graph = Graph.from_acceptor(acceptor)
        upper, lower, weight, _ = self.columns()
        own = graph.input
        return replace(graph.relabelled(upper[own], lower[own]), weight=weight[own])

    def acceptor(self, transducer: Graph, max_states: int) -> Acceptor:
        """An arc's weight becomes a second arc."""
        graph = transducer.ending()
        codes, pairs = numbered(graph.input.astype(np.int64) << 32 | graph.output)
        labels = np.array([self.pair(*divmod(pair, 1 << 32)) for pair in pairs.tolist()])[codes]
        weighted = np.flatnonzero(graph.weight)
        weights, which = np.unique(graph.weight[weighted], return_inverse=True)
        marks = np.array([self[weight] for weight in weights.tolist()], int)[which]
        return followed(graph.relabelled(labels, graph.output), weighted, marks).to_acceptor(
            max_states
        )
