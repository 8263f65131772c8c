"""The entries of a lexicon as a trie of labels."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.libcpp.vector import vector
from cython.cimports.morphc.kernel.acceptor import Acceptor, Arc, arc_to
from cython.cimports.morphc.kernel.numbering import UNSEEN, Keys

_FIRST_LONGER = cython.declare(cython.int, 0x110000)


@cython.final
@cython.cclass
class Aligner:
    """Gives the labels of an entry's two sides. `label` is asked once for each pair of symbols."""

    _label: Any
    _labels: Keys
    _longer: dict[str, int]

    def __init__(self, label: Callable[[tuple[str, str]], int]) -> None:
        self._label, self._labels, self._longer = label, Keys(), {}

    @cython.cfunc
    def _code(self, symbol: str) -> cython.int:
        if len(symbol) == 1:
            return ord(symbol[0])
        return self._longer.setdefault(symbol, _FIRST_LONGER + len(self._longer))

    @cython.cfunc
    def extend(
        self,
        row: cython.pointer[vector[cython.int]],
        upper: tuple[str, ...],
        lower: tuple[str, ...],
    ) -> cython.int:
        """The sides align from the left."""
        for i in range(max(len(upper), len(lower))):
            one: str = upper[i] if i < len(upper) else ""
            other: str = lower[i] if i < len(lower) else ""
            slot = self._labels.slot(arc_to(self._code(one), self._code(other)))
            if slot[0] == UNSEEN:
                slot[0] = self._label((one, other))
            if slot[0]:
                row.push_back(slot[0])
        return 0


@cython.final
@cython.cclass
class Trie:
    """State 0 is the start and state 1 the end. A row's last label, and no other, leads there."""

    _aligner: Aligner
    _targets: Keys
    _row: vector[cython.int]
    _sources: vector[cython.int]
    _arcs: vector[Arc]
    _size: cython.int

    def __init__(self, aligner: Aligner) -> None:
        self._aligner, self._targets, self._size = aligner, Keys(), 2

    def add(
        self,
        opening: cython.int,
        upper: tuple[str, ...],
        lower: tuple[str, ...],
        ending: tuple[int, ...],
    ) -> None:
        """The row of `opening` unless it is 0, the pairs of two sides, and `ending`."""
        self._row.assign(opening != 0, opening)
        self._aligner.extend(cython.address(self._row), upper, lower)
        for label in ending:
            self._row.push_back(label)
        state: cython.int = 0
        for i in range(self._row.size()):
            slot = self._targets.slot(arc_to(self._row[i], state))
            if slot[0] == UNSEEN:
                slot[0] = 1 if i + 1 == self._row.size() else self._size
                self._size += slot[0] != 1
                self._sources.push_back(state)
                self._arcs.push_back(arc_to(self._row[i], slot[0]))
            state = slot[0]

    def draft(self) -> Acceptor:
        result: Acceptor = Acceptor()
        result.first.assign(self._size + 1, 0)
        for source in self._sources:
            result.first[source] += 1
        for state in range(self._size):
            result.first[state + 1] += result.first[state]
        result.arcs.resize(self._arcs.size())
        for i in range(self._arcs.size()):
            result.first[self._sources[i]] -= 1
            result.arcs[result.first[self._sources[i]]] = self._arcs[i]
        result.final.assign(self._size, False)
        result.final[1] = True
        return result
