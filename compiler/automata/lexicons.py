"""The acceptor of all the words that the lexicons allow.

Each lexicon becomes a trie with its equal subtrees merged, whose exits are its continuations. A
lexicon is copied once for each state that can follow it. In `-> Nouns Number`, Nouns is followed by
the start of Number, and Number by whatever follows the entry. A cycle through last steps keeps its
follower, and so closes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pynini

from ..diagnostics import Fault
from ..kernel.product import TooManyStates
from ..model import BOUNDARY, NOTHING, ROOT, Entry, Grammar, Lexicon, Use
from ..source import Span
from .alphabet import OTHER, RESERVED
from .budget import growing
from .continuations import Shape, shape
from .graph import Graph, Ints, minimal
from .labels import Labels
from .patterns import Expanded, Leaf
from .regular import Automata, any_of, bits, fold, mask_of, one_of, sequence

TAG_STARTS = ("+", "^", "<")
"""`?` does not match these, or generation would take a tag for letters of the stem."""


@dataclass(frozen=True, eq=False)
class _Part:
    """One lexicon. Its start is state 0, and a target of -1 - i leads to `exits[i]`."""

    size: int
    arcs: Ints  # rows of source, label, target
    exits: list[Shape]


class LexiconBuilder:
    """With `traced`, each entry ends in a label of its own, from `first_trace` on."""

    first_trace = 1 << 24

    def __init__(
        self,
        grammar: Grammar,
        patterns: dict[Span, Expanded],
        labels: Labels,
        max_states: int,
        traced: bool = False,
    ) -> None:
        self._grammar, self._patterns, self._labels = grammar, patterns, labels
        self._max_states, self._traced = max_states, traced
        self.entries: list[Entry] = []
        self._parts: dict[str, _Part] = {}
        self._copies: dict[tuple[str, int], int] = {}
        self._pending: list[tuple[_Part, int, int]] = []
        self._blocks: list[Ints] = []
        self._empty_arcs: list[tuple[int, int, int]] = []
        self._size = 1  # state 0 is the final one

    def build(self, root: str = ROOT) -> Graph:
        """With empty arcs, and not deterministic."""
        start = self._enter(root, 0)
        while self._pending:
            part, offset, follower = self._pending.pop()
            exits = np.array([self._enter(each, follower) for each in reversed(part.exits)])
            states = np.concatenate([np.arange(part.size) + offset, exits])
            block = part.arcs.copy()
            block[:, 0::2] = states[block[:, 0::2]]
            self._blocks.append(block)
        source, label, target = np.concatenate([*self._blocks, _rows(self._empty_arcs)]).T
        return Graph.of(start, np.arange(self._size) == 0, source, label, label, target)

    def _enter(self, continuation: Shape, follower: int) -> int:
        """The state from which a continuation leads to `follower`."""
        if isinstance(continuation, str):
            return self._copy(continuation, follower)
        kind, items = continuation
        if kind == "sequence":
            for item in reversed(items):
                follower = self._enter(item, follower)
            return follower
        key = repr(continuation), follower
        if key not in self._copies:
            state = self._copies[key] = self._new_states(1)
            ends = (
                [self._enter(items[0], state), follower]
                if kind == "repetition"
                else [self._enter(item, follower) for item in items]
            )
            self._empty_arcs += [(state, 0, end) for end in ends]
        return self._copies[key]

    def _new_states(self, count: int) -> int:
        self._size += count
        return self._size - count

    def _copy(self, name: str, follower: int) -> int:
        lexicon = self._grammar.lexicons.get(name)
        if lexicon is None:  # reported with the continuations
            return self._new_states(1)
        if (name, follower) not in self._copies:
            with growing(f"lexicon `{name}`", lexicon.name.span, self._max_states):
                if name not in self._parts:
                    self._parts[name] = self._part(lexicon)
                self._copies[name, follower] = offset = self._new_states(self._parts[name].size)
                if self._size + 16 * len(self._copies) > self._max_states + 1000:
                    raise TooManyStates
            self._pending.append((self._parts[name], offset, follower))
        return self._copies[name, follower]

    def _part(self, lexicon: Lexicon) -> _Part:
        exits: dict[Shape, int] = {}
        label = self._labels.__getitem__
        rows, patterns = set(), []
        for entry in lexicon.entries:
            # Guesses part from the known words at once, or each stem would carry every pattern.
            opening = [label(Use.GUESS_ONLY)] if entry.uses and Use.GUESS_ONLY in entry.uses else []
            ending = (
                [label(Use.ANALYSIS_ONLY)] if entry.uses and Use.ANALYSIS_ONLY in entry.uses else []
            )
            if entry.weight:
                ending.append(label(float(entry.weight)))
            if self._traced:
                ending.append(self.first_trace + len(self.entries))
                self.entries.append(entry)
            ending.append(-1 - exits.setdefault(shape(entry.continuation), len(exits)))
            if not entry.pattern:
                sides = zip_longest(entry.analysis, entry.lexical, fillvalue=NOTHING)
                rows.add((*opening, *map(label, sides), *ending))
            elif entry.span in self._patterns:
                patterns.append((opening, self._pattern(entry), ending))
        size, arcs = _merged_trie(sorted(rows))
        for opening, graph, ending in patterns:
            arcs.append((0, sum(opening), size + graph.start))
            arcs += zip(
                (graph.source + size).tolist(),
                graph.input.tolist(),
                (graph.target + size).tolist(),
                strict=True,
            )
            end = size + graph.size
            arcs += [(size + state, 0, end) for state in np.flatnonzero(graph.is_final).tolist()]
            arcs += [(end + i, mark, end + i + 1) for i, mark in enumerate(ending[:-1])]
            size = end + len(ending)
            arcs.append((size - 1, 0, ending[-1]))
        return _Part(size, _rows(arcs), list(exits))

    def _pattern(self, entry: Entry) -> Graph:
        def leaf_mask(leaf: Leaf) -> int:
            if leaf.lexical is None and leaf.surface is None:
                return mask_of(
                    self._labels[c, c] for c in characters(self._labels) if c not in TAG_STARTS
                )
            if leaf.lexical is None or leaf.surface is None:
                raise Fault(
                    "in an entry, `?` stands for the same character on both sides", leaf.span
                )
            return (
                1 << self._labels["+" if leaf.lexical == BOUNDARY else leaf.lexical, leaf.surface]
            )

        def labels(mask: int) -> list[int]:
            if mask & 1:
                raise Fault("an entry has no edge", entry.span)
            return list(bits(mask))

        term = fold(self._patterns[entry.span], leaf_mask, 1)
        return Graph.from_fst(Automata(labels, self._max_states).of(term))


def characters(labels: Labels) -> list[str]:
    """Every character, with the symbol for those that the grammar never mentions."""
    return [RESERVED[OTHER], *labels.alphabet.names[len(RESERVED) : labels.alphabet.first_tag]]


def any_string(labels: Labels, longer: Sequence[str], max_states: int) -> Graph:
    """The lexicon of a grammar that has none. `+` is the boundary, and `<A>` is never spelt out."""
    plain = [labels[c, BOUNDARY if c == "+" else c] for c in characters(labels)]
    anything = any_of([*plain, *(labels[symbol, symbol] for symbol in longer)])
    for symbol in longer:
        spelt = sequence(anything, *(one_of([labels[c, c]]) for c in symbol), anything)
        anything = minimal(pynini.difference(anything, minimal(spelt, max_states)), max_states)
    return Graph.from_fst(anything)


def _rows(arcs: list[tuple[int, int, int]]) -> Ints:
    return np.array(arcs, np.int32).reshape(-1, 3)


def _merged_trie(rows: list[tuple[int, ...]]) -> tuple[int, list[tuple[int, int, int]]]:
    """The minimal acyclic automaton of sorted rows of labels, each ending in an exit.

    The states on the latest row stay open. When the next row leaves them, each is replaced by an
    equal state or becomes a new one (Daciuk, Mihov, Watson and Watson 2000).
    """
    states: dict[tuple[int, ...], int] = {}
    open_states: list[list[int]] = [[]]  # label, target, label, target...
    previous: tuple[int, ...] = ()
    for row in (*rows, (0,)):
        shared = 0
        while shared < len(open_states) - 1 and row[shared] == previous[shared]:
            shared += 1
        for depth in range(len(open_states) - 2, shared - 1, -1):
            state = states.setdefault(tuple(open_states.pop()), len(states) + 1)
            open_states[depth] += previous[depth], state
        open_states += [[] for _ in row[shared + 1 :]]
        if row[-1]:
            open_states[-1] += 0, row[-1]
        previous = row
    numbered = (0, open_states[0]), *((number, arcs) for arcs, number in states.items())
    return len(numbered), [
        (n, arcs[i], arcs[i + 1]) for n, arcs in numbered for i in range(0, len(arcs), 2)
    ]
