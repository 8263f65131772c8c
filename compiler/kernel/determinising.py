"""The subset construction, with empty arcs followed on the way."""

import cython
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector
from cython.cimports.morphc.kernel.acceptor import Acceptor, Arc, arc_to, label_of, target_of
from cython.cimports.morphc.kernel.numbering import Rows

from .numbering import TooManyStates

# A state that only has empty arcs is no member of a subset. One that accepts whatever follows is
# the only member of its subset, which ends the search for a pattern once it has been found.
_MEMBER = cython.declare(cython.char, 1)
_LEAKY = cython.declare(cython.char, 2)
_UNIVERSAL = cython.declare(cython.char, 4)
_FEW_LABELS = cython.declare(cython.int, 4096)


class Determiniser:
    def __init__(self, given: Acceptor, limit: int) -> None:
        self._given, self._limit = given, min(limit, 1 << 30)
        self.result, self._subsets = Acceptor(), Rows()

    def run(self, start: cython.int) -> cython.int:
        first, arcs = self._given.first.data(), self._given.arcs.data()
        self._classify()
        move: Arc = arc_to(0, start)
        self._subset(cython.address(move), 1)
        subset: cython.int = 0
        while subset < self._subsets.count:
            self._moves.clear()
            final: cython.bint = False
            for i in range(self._subsets.starts[subset], self._subsets.starts[subset + 1]):
                state = self._subsets.items[i]
                final |= self._given.final[state]
                self._moves.insert(self._moves.end(), arcs + first[state], arcs + first[state + 1])
            sort(self._moves.begin(), self._moves.end())
            moves = self._moves.data()
            begin: cython.size_t = 0
            for end in range(1, self._moves.size() + 1):
                label = label_of(moves[begin])
                if end == self._moves.size() or label_of(moves[end]) != label:
                    if label:
                        target = self._subset(moves + begin, end - begin)
                        self.result.arcs.push_back(arc_to(label, target))
                    begin = end
            self.result.end_state(final)
            subset += 1
            if (
                cython.cast(cython.size_t, self._subsets.count) > self._limit
                or self._subsets.items.size() + self.result.arcs.size() > 200 * self._limit + 10000
            ):
                raise TooManyStates
        return 0

    def _classify(self) -> cython.int:
        first, arcs = self._given.first.data(), self._given.arcs.data()
        size = self._given.final.size()
        self._alone.assign(size, -1)
        self._stamps.assign(size, 0)
        self._kinds.assign(size, 0)
        used: vector[cython.int] = vector[cython.int]()  # by label: the last state to loop on it
        labels: cython.int = 0
        for state in range(size):
            self._kinds[state] = _MEMBER if self._given.final[state] else 0
            for i in range(first[state], first[state + 1]):
                label = label_of(arcs[i])
                self._kinds[state] |= _MEMBER if label else _LEAKY
                if label >= _FEW_LABELS:
                    labels = _FEW_LABELS
                elif label:
                    if cython.cast(cython.size_t, label) >= used.size():
                        used.resize(label + 1, -2)
                    labels += used[label] == -2
                    used[label] = -1
        for state in range(size if labels < _FEW_LABELS else 0):
            loops: cython.int = 0
            for i in range(first[state], first[state + 1] if self._given.final[state] else 0):
                label = label_of(arcs[i])
                if label and target_of(arcs[i]) == state and used[label] != state:
                    used[label] = state
                    loops += 1
            if loops and loops == labels:
                self._kinds[state] |= _UNIVERSAL
        return 0

    def _subset(self, moves: cython.pointer[Arc], count: cython.size_t) -> cython.int:
        """The number of the subset that these sorted arcs lead to."""
        state: cython.int = target_of(moves[0])
        alone: cython.int = state if moves[0] == moves[count - 1] else -1
        if alone >= 0 and self._alone[alone] >= 0:
            return self._alone[alone]
        self._stamp += 1
        self._row.clear()
        self._pending.clear()
        for i in range(count):
            self._pending.push_back(target_of(moves[i]))
        while not self._pending.empty():
            state = self._pending.back()
            self._pending.pop_back()
            if self._stamps[state] == self._stamp:
                continue
            self._stamps[state] = self._stamp
            if self._kinds[state] & _UNIVERSAL:
                self._row.assign(1, state)
                break
            if self._kinds[state] & _MEMBER:
                self._row.push_back(state)
            if self._kinds[state] & _LEAKY:
                for j in range(self._given.first[state], self._given.first[state + 1]):
                    if not label_of(self._given.arcs[j]):
                        self._pending.push_back(target_of(self._given.arcs[j]))
        sort(self._row.begin(), self._row.end())
        number = self._subsets.number(self._row.data(), self._row.size())
        if alone >= 0:
            self._alone[alone] = number
        return number
