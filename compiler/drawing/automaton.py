"""A rule's tables as one minimal automaton with no dead state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fstlib.errors import LimitError

from ..automata.alphabet import END
from ..automata.graph import Graph, Ints
from ..automata.regular import Table

MAX_RULE_STATES = 20_000
"""A rule with more is refused."""

Pair = tuple[int, int]


class Automaton(NamedTuple):
    """`targets` has a row for each state and a column for each pair, with -1 for no arc.

    The states are in breadth-first order. There are none if it accepts nothing.
    """

    pairs: list[Pair]
    targets: Ints
    final: list[bool]

    def starting_at(self, start: int) -> "Automaton":
        order, numbers = [start], {-1: -1, start: 0}
        for state in order:
            for target in dict.fromkeys(self.targets[state].tolist()):
                if numbers.setdefault(target, len(order)) == len(order):
                    order.append(target)
        renumbered = np.full(len(self.final) + 1, -1, np.int32)
        renumbered[order] = range(len(order))
        final = [self.final[state] for state in order]
        return Automaton(self.pairs, renumbered[self.targets[order]], final)

    def fused(self) -> "Automaton":
        """Of a rewrite rule, which deletes and then inserts: `n:m` where `0:m` must follow `n:0`.

        Each symbol also gets a column for staying as it is, even if it never may.
        """
        columns = dict(zip(self.pairs, self.targets.T.copy(), strict=True))
        unused = np.full(len(self.final), -1, np.int32)
        columns |= {(s, s): unused.copy() for s, _ in self.pairs if s and (s, s) not in columns}
        for state, row in enumerate(self.targets):
            leaving = [(self.pairs[n], row[n]) for n in np.flatnonzero(row >= 0)]
            if self.final[state] or any(lexical for (lexical, _), _ in leaving):
                continue
            for lexical, _ in (pair for pair in self.pairs if not pair[1]):
                if len(sources := np.flatnonzero(columns[lexical, 0] == state)):
                    new = [((lexical, surface), target) for (_, surface), target in leaving]
                    if all(p not in columns or columns[p][sources].max() < 0 for p, _ in new):
                        columns[lexical, 0][sources] = -1
                        for pair, target in new:
                            columns.setdefault(pair, unused.copy())[sources] = target
        return Automaton([*columns], np.array([*columns.values()]).T, self.final).starting_at(0)


def intersection(name: str, tables: Sequence[Table], pairs: Sequence[Pair]) -> Automaton:
    """twolc reads each edge of the word as a pair. Here the start and final states stand for it."""
    columns = {p: tuple(int(table.columns[n]) for table in tables) for n, p in enumerate(pairs)}
    edge = columns.pop((END, END), None)
    labels = {own: label for label, own in enumerate(dict.fromkeys(columns.values()), 1)}
    rows = [table.rows.tolist() for table in tables]

    def after(state: tuple[int, ...], read: tuple[int, ...] | None) -> tuple[int, ...]:
        if read is None or -1 in state:
            return state
        return tuple(own[s][c] for own, s, c in zip(rows, state, read, strict=True))

    states = [after((0,) * len(tables), edge)]
    numbers, arcs, final = {states[0]: 0}, [], []
    for source, state in enumerate(states):
        last = after(state, edge)
        final.append(-1 not in last and all(own[s][-1] for own, s in zip(rows, last, strict=True)))
        for read, label in labels.items():
            if -1 not in (target := after(state, read)):
                if numbers.setdefault(target, len(states)) == len(states):
                    states.append(target)
                arcs.append((source, label, label, numbers[target]))
        if len(states) > MAX_RULE_STATES:
            raise LimitError(
                f"`{name}` has more than MAX_RULE_STATES, {MAX_RULE_STATES:,} states, "
                "which is too many to draw"
            )
    sources, inputs, outputs, ends = np.array(arcs, np.int32).reshape(-1, 4).T
    graph = Graph.of(0, final, sources, inputs, outputs, ends).trimmed()
    if not graph.is_final.any():
        return Automaton([], np.empty((0, 0), np.int32), [])
    graph = Graph.from_acceptor(graph.to_acceptor(2 * MAX_RULE_STATES))
    by_label = np.full((graph.size, len(labels) + 1), -1, np.int32)
    by_label[graph.source, graph.input] = graph.target
    targets = by_label[:, [labels[own] for own in columns.values()]]
    return Automaton([*columns], targets, graph.is_final.tolist()).starting_at(graph.start)
