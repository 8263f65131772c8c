"""How far a text gets into a graph, what could follow, and the nearest whole paths."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..automata.alphabet import OTHER, Alphabet
from ..automata.graph import Graph, Ints, Mask
from ..automata.matching import letters, numbered, taken
from ..automata.routes import Routes
from ..automata.words import Path

_EXAMPLES = 200


class Reach(NamedTuple):
    """`length` characters were read. Each of `paths` has those, and comes with where they end."""

    length: int
    following: list[str]
    may_end: bool
    paths: list[tuple[Path, int]]


def reach(graph: Graph, side: Ints, text: str, alphabet: Alphabet) -> Reach:
    """`side` has a symbol for each arc, and `graph` must be trimmed."""
    silent = (side == 0) | (side >= alphabet.first_flag)
    spellings = [
        letters(alphabet.spelt([n]), alphabet) if n != OTHER else [OTHER]
        for n in range(len(alphabet))
    ]
    read = letters(text, alphabet)
    # For each position, the states there, with the arc and the position that led to each.
    visited: dict[int, dict[int, tuple[int, int]]] = {0: {graph.start: (-1, 0)}}
    for position in range(len(read) + 1):
        states = visited.get(position, {})
        pending = list(states)
        while pending:
            state = pending.pop()
            for arc in range(graph.first[state], graph.first[state + 1]):
                own = [] if silent[arc] else spellings[side[arc]]
                if read[position : position + len(own)] == own:
                    there, target = (
                        visited.setdefault(position + len(own), {}),
                        int(graph.target[arc]),
                    )
                    if target not in there:
                        there[target] = arc, position
                        pending += [target] * (not own)
    length = max(visited)
    here = np.zeros(graph.size, np.bool_)
    here[list(visited[length])] = True
    onwards: Mask = here[graph.source] & ~silent
    following = [alphabet.spelt([symbol]) for symbol in np.unique(side[onwards]).tolist()]
    routes, paths = Routes(graph), []
    for state in list(visited[length])[:_EXAMPLES]:
        before, position, at = [], length, state
        while (step := visited[position][at])[0] >= 0:
            before.append(step[0])
            position, at = step[1], int(graph.source[step[0]])
        paths.append((routes.labelled([*reversed(before), *routes.onwards(state)]), len(before)))
    return Reach(length, following, bool(graph.is_final[here].any()), paths)


def within(graph: Graph, text: str, edits: int, alphabet: Alphabet) -> Graph:
    """The paths whose outputs are at most so many edits from a text. Each edit weighs 1."""
    read, symbols = letters(text, alphabet), range(OTHER, alphabet.first_flag)
    width, arcs = len(read) + 1, []
    for state in range(width * (edits + 1)):
        position, may_edit = state % width, state // width < edits
        arcs += [(state, flag, state, 0) for flag in range(alphabet.first_flag, len(alphabet))]
        if may_edit:
            arcs += [(state, symbol, state + width, 1) for symbol in symbols]
        if position < len(read):
            arcs.append((state, read[position], state + 1, 0))
            if may_edit:
                arcs += [(state, symbol, state + width + 1, 1) for symbol in (0, *symbols)]
    source, label, target, weight = np.array(arcs).reshape(-1, 4).T
    final = np.arange(width * (edits + 1)) % width == len(read)
    edited = Graph.of(0, final, source, label, label, target, weight)
    plain = replace(numbered(graph, graph.output), weight=np.zeros_like(graph.weight))
    return taken(graph, plain.composed(edited))
