"""The acceptor of all the words that the lexicons allow.

Each lexicon becomes a trie with its equal subtrees merged, whose exits are its continuations. A
lexicon is copied once for each state that can follow it. In `-> Nouns Number`, Nouns is followed by
the start of Number, and Number by whatever follows the entry. A cycle through last steps keeps its
follower, and so closes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..kernel import acceptors
from ..kernel.acceptor import Acceptor
from ..kernel.numbering import TooManyStates
from ..kernel.tries import Aligner, Trie
from ..memory import Memory
from ..model import ROOT, Entry, Lexicon, Use
from .budget import growing
from .continuations import Shape, shape
from .graph import Graph, Ints
from .labels import Labels

_FIRST_EXIT = 1 << 30


@dataclass(frozen=True, eq=False)
class _Part:
    """One lexicon. Its start is state 0, and a target of -1 - i leads to `exits[i]`."""

    size: int
    arcs: Ints  # rows of source, label, target
    exits: list[Shape]


class LexiconBuilder:
    """With `traced`, each entry ends in a label of its own, from `first_trace` on.

    `pattern` gives the acceptor of an entry that is a pattern, or None if that has an error.
    """

    first_trace = 1 << 24

    def __init__(
        self,
        lexicons: Mapping[str, Lexicon],
        pattern: Callable[[Entry], Acceptor | None],
        labels: Labels,
        max_states: int,
        traced: bool = False,
    ) -> None:
        self._lexicons, self._pattern, self._labels = lexicons, pattern, labels
        self._max_states, self._traced = max_states, traced
        self._aligner = Aligner(labels.__getitem__)
        self.remember(Memory(), None)
        self.entries: list[Entry] = []
        self._parts: dict[str, _Part] = {}
        self._copies: dict[tuple[str, int], int] = {}
        self._pending: list[tuple[_Part, int, int]] = []
        self._blocks: list[Ints] = []
        self._empty_arcs: list[tuple[int, int, int]] = []
        self._size = 1  # state 0 is the final one

    def remember(self, memory: Memory, inputs: object) -> None:
        """Take a lexicon from `memory` if its entries and these other inputs have not changed."""
        self._memory, self._inputs = memory, inputs

    def build(self, root: str = ROOT) -> Graph:
        """With empty arcs, and not deterministic."""
        start = self._enter(root, 0)
        while self._pending:
            part, offset, follower = self._pending.pop()
            exits = [self._enter(each, follower) for each in reversed(part.exits)]
            states = np.concatenate([np.arange(part.size) + offset, np.array(exits, int)])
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
        lexicon = self._lexicons.get(name)
        if lexicon is None:  # reported with the continuations
            return self._new_states(1)
        if (name, follower) not in self._copies:
            with growing(f"lexicon `{name}`", lexicon.name.span, self._max_states):
                if name not in self._parts:
                    inputs, make = (self._inputs, lexicon.entries), partial(self._part, lexicon)
                    self._parts[name] = self._memory.recall(("lexicon", name), inputs, make)
                self._copies[name, follower] = offset = self._new_states(self._parts[name].size)
                if self._size + 16 * len(self._copies) > self._max_states + 1000:
                    raise TooManyStates
            self._pending.append((self._parts[name], offset, follower))
        return self._copies[name, follower]

    def _part(self, lexicon: Lexicon) -> _Part:
        exits: dict[Shape, int] = {}
        labels, limit = self._labels, self._max_states + 1000
        trie, patterns = Trie(self._aligner), []
        endings: dict[int, tuple[int]] = {}  # entries share their continuations
        for entry in lexicon.entries:
            analysis, lexical, _, continuation, weight, uses, pattern = entry
            ending: tuple[int, ...] | None = endings.get(id(continuation))
            if ending is None:
                number = exits.setdefault(shape(continuation), len(exits))
                ending = endings[id(continuation)] = (_FIRST_EXIT + number,)
            if self._traced:
                ending = self.first_trace + len(self.entries), *ending
                self.entries.append(entry)
            if weight:
                ending = labels[float(weight)], *ending
            if uses and Use.ANALYSIS_ONLY in uses:
                ending = labels[Use.ANALYSIS_ONLY], *ending
            # Guesses part from the known words at once, or each stem would carry every pattern.
            opening = labels[Use.GUESS_ONLY] if uses and Use.GUESS_ONLY in uses else 0
            if pattern is None:
                trie.add(opening, analysis, lexical, ending)
            elif (matched := self._pattern(entry)) is not None:
                marks = [acceptors.one_of([label]) for label in (opening, *ending)]
                patterns.append(
                    acceptors.sequence([marks[0], matched, *marks[1:]][not opening :], limit)
                )
        blocks, size = [], 0
        for acceptor in acceptors.minimal(trie.draft(), 0, limit), *patterns:
            source, label, target, _ = acceptor.arrays()
            leaving = label >= _FIRST_EXIT
            target = np.where(leaving, _FIRST_EXIT - 1 - label, target + size)
            blocks.append(np.column_stack([source + size, label * ~leaving, target]))
            if size:
                blocks.append(_rows([(0, 0, size)]))
            size += len(acceptor)
        return _Part(size, np.concatenate(blocks), list(exits))


def _rows(arcs: list[tuple[int, int, int]]) -> Ints:
    return np.array(arcs, np.int32).reshape(-1, 3)
