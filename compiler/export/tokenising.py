"""Making up for the way in which HFST and foma cut their input into symbols.

They take the longest symbol that fits, where our lookup reads letter by letter. With a symbol `sh`
they cannot read `mis` + `hap`. So a path that spells a longer symbol in pieces gets a twin, which
reads the symbol in place of the first piece, and nothing in place of the others. Where
the symbol would end inside a piece, as in `s` + `hh`, that piece is spelt in letters first.
"""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from ..automata.alphabet import OTHER, UNKNOWN
from ..automata.arcs import Indexes, followed, leaving
from ..automata.graph import Graph, Ints
from .labelled import Labelled

_FOMA_MARKS = re.compile("[\u0300-\u036f\u1ab0-\u1abe\u1dc0-\u1dff\u20d0-\u20f0\ufe20-\ufe2d]")
MAX_CLUSTERS = 5000
"""Letters with combining marks that become symbols for foma. Those with fewest marks come first."""


def for_longest_match(labelled: Labelled) -> Labelled:
    """With the same pairs of strings, all of which a reader by longest match finds."""
    names = labelled.names
    longer = [
        number
        for number in labelled.alphabet.tolist()
        if number > OTHER
        and len(names[number]) > 1
        and names[number] != UNKNOWN
        and not labelled.is_flag[number]
    ]
    return _with_twins(labelled, longer)


def with_clusters(labelled: Labelled) -> Labelled:
    """With a symbol for each letter and its combining marks, which foma will not take apart."""
    marks = np.array([bool(_FOMA_MARKS.fullmatch(name)) for name in labelled.names])
    bases = ~labelled.is_silent & ~marks
    bases[[OTHER, labelled.names.index(UNKNOWN)]] = False
    room = MAX_CLUSTERS
    while (marks & labelled.is_used).any():
        graph, names = labelled.graph, labelled.names
        backward = Graph.of(0, graph.final, graph.target, graph.input, 0, graph.source)
        silent = labelled.is_silent[backward.input]
        clusters = set()
        for mark in np.flatnonzero(marks & labelled.is_used).tolist():
            before = backward.reached(backward.input == mark, along=silent)
            letters = np.unique(backward.input[before[backward.source]])
            clusters |= {names[letter] + names[mark] for letter in letters[bases[letters]]}
        room -= len(clusters)
        if not clusters or room < 0:
            break
        names += tuple(sorted(clusters - set(names)))
        bases = np.array([name in clusters for name in names])
        marks = np.pad(marks, (0, len(names) - len(marks)))
        labelled = _with_twins(replace(labelled, names=names), np.flatnonzero(bases).tolist())
    return labelled


def _with_twins(labelled: Labelled, symbols: list[int]) -> Labelled:
    while True:
        twins = _Twins(labelled)
        result = twins.added(symbols)
        if not twins.straddling:
            return result
        for symbol in sorted(twins.straddling):
            labelled = _spelt(labelled, symbol)


def _spelt(labelled: Labelled, symbol: int) -> Labelled:
    """With this symbol read letter by letter."""
    graph = labelled.graph
    first, *letters = map(labelled.names.index, labelled.names[symbol])
    arcs = graph.input == symbol
    graph = graph.relabelled(np.where(arcs, first, graph.input), graph.output)
    for letter in reversed(letters):
        graph = followed(graph, np.flatnonzero(arcs), letter)
    return replace(labelled, graph=graph)


class _Twins:
    """The new arcs. A new state is an old one with the text that has been read ahead."""

    def __init__(self, labelled: Labelled) -> None:
        self._labelled, self._graph = labelled, labelled.graph
        self._numbers = {name: n for n, name in enumerate(labelled.names) if n > OTHER}
        self._reading: dict[int, Indexes] = {}
        self._following: dict[int, set[str]] = {}
        self._size = self._graph.size
        self.straddling: set[int] = set()  # pieces inside which a symbol would end

    def added(self, symbols: list[int]) -> Labelled:
        graph = self._graph
        parts = [part for symbol in symbols for part in self._twins(symbol)]
        if not parts:
            return self._labelled
        arcs, sources, inputs, targets = map(np.concatenate, zip(*parts, strict=True))
        larger = Graph.of(
            graph.start,
            np.concatenate([graph.final, np.full(self._size - graph.size, np.inf)]),
            np.concatenate([graph.source, sources]),
            np.concatenate([graph.input, inputs]),
            np.concatenate([graph.output, graph.output[arcs]]),
            np.concatenate([graph.target, targets]),
            np.concatenate([graph.weight, graph.weight[arcs]]),
        )
        return replace(self._labelled, graph=larger.trimmed())

    def _twins(self, symbol: int) -> list[tuple[Indexes, Indexes, Indexes, Indexes]]:
        """The arcs that are copied, with the source, input and target of each copy."""
        graph, names, name = self._graph, self._labelled.names, self._labelled.names[symbol]
        # By how much of the name the old path has read: arcs, their new sources, and their input.
        entering: dict[int, list[tuple[Indexes, Indexes, int]]] = defaultdict(list)
        for end, piece in self._pieces(name[:-1]):
            if self._may_follow(piece, name[end]):
                arcs = self._reading[piece]
                entering[end].append((arcs, graph.source[arcs].astype(np.int64), symbol))
        parts, size = [], self._size
        for done in range(1, len(name)):
            if done not in entering:
                continue
            states = self._closure(np.concatenate([graph.target[a] for a, *_ in entering[done]]))
            arcs, owners = leaving(graph, states)
            inputs, sources = graph.input[arcs], size + owners
            for piece in np.flatnonzero(np.bincount(inputs)).tolist():
                step = (arcs[inputs == piece], sources[inputs == piece])
                text, rest = names[piece], name[done:]
                if self._labelled.is_silent[piece]:
                    entering[done].append((*step, piece))
                elif piece > OTHER and rest.startswith(text):
                    entering[done + len(text)].append((*step, 0))
                elif piece > OTHER and text.startswith(rest) and text != UNKNOWN:
                    self.straddling.add(piece)
            for arcs, sources, read in entering[done]:
                targets = size + np.searchsorted(states, graph.target[arcs])
                parts.append((arcs, sources, np.full(len(arcs), read), targets))
            size += len(states)
        if len(name) not in entering:
            return []
        self._size = size
        return parts + [
            (arcs, sources, np.full(len(arcs), read), graph.target[arcs].astype(np.int64))
            for arcs, sources, read in entering[len(name)]
        ]

    def _may_follow(self, piece: int, letter: str) -> bool:
        """Whether a path reads this letter next after that symbol. Most have none, as `+` and N."""
        graph, names = self._graph, self._labelled.names
        if piece not in self._reading:
            self._reading[piece] = np.flatnonzero(graph.input == piece)
            arcs, _ = leaving(graph, self._closure(graph.target[self._reading[piece]]))
            self._following[piece] = {names[each][0] for each in set(graph.input[arcs].tolist())}
        return letter in self._following[piece]

    def _pieces(self, text: str) -> list[tuple[int, int]]:
        """The symbols that the text starts with, after their lengths."""
        ends = range(1, len(text) + 1)
        return [(end, self._numbers[text[:end]]) for end in ends if text[:end] in self._numbers]

    def _closure(self, states: Indexes | Ints) -> Indexes:
        """These states and those that follow with nothing read, sorted."""
        graph = self._graph
        found = np.zeros(graph.size, np.bool_)  # np.unique would spend 15 ms importing numpy.ma
        while len(states):
            known = found.copy()
            found[states] = True
            arcs, _ = leaving(graph, np.flatnonzero(found != known))
            states = graph.target[arcs[self._labelled.is_silent[graph.input[arcs]]]]
        return np.flatnonzero(found)
