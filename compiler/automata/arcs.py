"""Operations on a graph's arrays that exports and the elimination of flags need."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .graph import Graph

Indexes = NDArray[np.int64]


def started_at_zero(graph: Graph) -> Graph:
    """All the formats but OpenFst's take state 0 for the start."""
    if not graph.start:
        return graph
    numbers = np.arange(graph.size)
    numbers[[0, graph.start]] = graph.start, 0
    source, target = numbers[graph.source], numbers[graph.target]
    return Graph.of(
        0, graph.final[numbers], source, graph.input, graph.output, target, graph.weight
    )


def followed(graph: Graph, arcs: Indexes, inputs: ArrayLike, outputs: ArrayLike = 0) -> Graph:
    """With a new arc, which has these labels, after each of `arcs`. Old arcs keep their places."""
    middles, nothing = graph.size + np.arange(len(arcs)), np.zeros(len(arcs))
    targets = graph.target.copy()
    targets[arcs] = middles
    return Graph.of(
        graph.start,
        np.concatenate([graph.final, nothing + np.inf]),
        np.concatenate([graph.source, middles]),
        np.concatenate([graph.input, np.broadcast_to(inputs, len(arcs))]),
        np.concatenate([graph.output, np.broadcast_to(outputs, len(arcs))]),
        np.concatenate([targets, graph.target[arcs]]),
        np.concatenate([graph.weight, nothing]),
    )


def ranges(starts: Indexes, counts: Indexes) -> tuple[Indexes, Indexes]:
    """The members of these ranges in a row, and the range that each belongs to."""
    owners = np.repeat(np.arange(len(starts)), counts)
    return np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners], owners


def leaving(graph: Graph, states: Indexes) -> tuple[Indexes, Indexes]:
    """The arcs of these states, and for each the place of its source among them."""
    first = graph.first[states].astype(np.int64)
    return ranges(first, graph.first[states + 1] - first)


def is_cyclic(graph: Graph) -> bool:
    return bool((graph.source == graph.target).any() or graph.looping(graph.input >= 0).any())
