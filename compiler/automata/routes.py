"""Short example words of a large graph, found without searching it again for each."""

from collections.abc import Iterator

import numpy as np

from ..kernel.acceptors import nearest
from .graph import Graph, Mask
from .words import Path


class Routes:
    """Knows a way with the fewest arcs to each state, and from each to an end."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._before, self._entering = nearest(
            graph.size, [graph.start], graph.source, graph.target
        )
        ends = np.flatnonzero(graph.is_final)
        self._after, self._leaving = nearest(graph.size, ends, graph.target, graph.source)

    def through(self, arcs: Mask, count: int) -> Iterator[Path]:
        """Up to `count` paths that each take one of these arcs, the shortest first."""
        graph = self.graph
        own = np.flatnonzero(
            arcs & (self._before[graph.source] >= 0) & (self._after[graph.target] >= 0)
        )
        lengths = self._before[graph.source[own]] + self._after[graph.target[own]]
        if len(own) > count:
            short = lengths <= np.partition(lengths, count)[count]
            own, lengths = own[short], lengths[short]
        seen = set()
        for arc in own[np.argsort(lengths, kind="stable")][:count].tolist():
            path = [*self.before(graph.source[arc]), arc, *self.onwards(graph.target[arc])]
            if tuple(path) not in seen:
                seen.add(tuple(path))
                yield self.labelled(path)

    def before(self, state: int) -> list[int]:
        """The arcs from the start to a state."""
        arcs = []
        while self._before[state] > 0:
            arcs.append(self._entering[state])
            state = self.graph.source[arcs[-1]]
        return arcs[::-1]

    def onwards(self, state: int) -> list[int]:
        """The arcs from a state to an end."""
        arcs = []
        while self._after[state] > 0:
            arcs.append(self._leaving[state])
            state = self.graph.target[arcs[-1]]
        return arcs

    def labelled(self, arcs: list[int]) -> Path:
        return list(
            zip(self.graph.input[arcs].tolist(), self.graph.output[arcs].tolist(), strict=True)
        )
