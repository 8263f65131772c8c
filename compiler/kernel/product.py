"""Running many rules at once over a lexicon, without ever intersecting the rules.

A rule is a dense table of states by pairs. The states that all the rules are in make a vector, and
only a few thousand vectors ever occur, so each gets a number and each step from it is remembered.
`apply` searches over (lexicon state, vector). On `spy+s` it tries both `y:y` and `y:i`; the first
dies at the `s`, where the table of "y to i" has no entry. `select` searches over (lexicon state,
set of vectors), which follows all the surfaces of a word together, and so can tell that none is
left.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.string import string
from cython.cimports.libcpp.unordered_map import unordered_map
from cython.cimports.libcpp.vector import vector

_DEAD = cython.declare(cython.int, -1)
_UNKNOWN = cython.declare(cython.int, -2)

Node = cython.struct(state=cython.int, rules=cython.int, may_insert=cython.bint)


class TooManyStates(Exception):
    pass


@cython.final
@cython.cclass
class _Numbering:
    """Gives each distinct row of integers a number, and a row of `width` remembered steps."""

    numbers: unordered_map[string, cython.int]
    items: vector[cython.int]
    starts: vector[cython.size_t]
    steps: vector[cython.int]
    width: cython.size_t

    def __init__(self, width: int) -> None:
        self.width = width
        self.starts.push_back(0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def number(self, row: cython.pointer[vector[cython.int]]) -> cython.int:
        key: string = string(cython.cast(cython.p_char, row.data()), 4 * row.size())
        slot: cython.p_int = cython.address(self.numbers[key])
        if not slot[0]:
            slot[0] = self.starts.size()
            self.items.insert(self.items.end(), row.begin(), row.end())
            self.starts.push_back(self.items.size())
            self.steps.resize(self.steps.size() + self.width, _UNKNOWN)
        return slot[0] - 1


@cython.final
@cython.cclass
class RuleSet:
    """Rules over the same pairs, which are sorted by their lexical symbol.

    The pairs of symbol s are `first_pair[s]` up to `first_pair[s + 1]`; those of 0 are insertions.
    A table has a row for each state, 0 being the start: the target for each pair or -1, and last
    whether the word may end there. In a graph, an arc whose symbol is 0 is hidden from the rules.
    """

    _tables: list  # type: ignore[type-arg]
    _rows: vector[cython.p_int]
    _first_pair: vector[cython.int]
    _pairs: cython.size_t
    _vectors: _Numbering
    _sets: _Numbering
    _accepting: vector[cython.char]
    _scratch: vector[cython.int]
    _limit: cython.size_t

    _nodes: vector[Node]
    _node_numbers: unordered_map[cython.ulonglong, cython.int]
    _arcs: vector[cython.int]
    _finals: vector[cython.char]

    def __init__(self, tables: Sequence[Any], first_pair: Sequence[int], max_states: int) -> None:
        self._first_pair = first_pair
        self._pairs = first_pair[len(first_pair) - 1]
        self._tables = [np.ascontiguousarray(table, np.int32) for table in tables]
        for table in self._tables:
            view: cython.int[:, ::1] = table
            self._rows.push_back(cython.address(view[0, 0]))
        self._limit = min(max_states, 1 << 30)
        self._vectors = _Numbering(self._pairs)
        self._sets = _Numbering(len(first_pair))
        self._scratch.assign(self._rows.size(), 0)
        self._vector(cython.address(self._scratch))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _vector(self, states: cython.pointer[vector[cython.int]]) -> cython.int:
        number: cython.size_t = self._vectors.number(states)
        if number == self._accepting.size():
            if self._vectors.steps.size() + self._vectors.items.size() > 40 * self._limit + 10000:
                raise TooManyStates
            accepting: cython.bint = True
            for i in range(states.size()):
                accepting &= self._rows[i][states[0][i] * (self._pairs + 1) + self._pairs]
            self._accepting.push_back(accepting)
        return number

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-3, check=False)
    def _step(self, source: cython.int, pair: cython.int) -> cython.int:
        """The vector after a pair, or _DEAD."""
        slot: cython.size_t = source * self._pairs + pair
        if self._vectors.steps[slot] == _UNKNOWN:
            target: cython.int = 0
            states: cython.p_int = self._vectors.items.data() + self._vectors.starts[source]
            for i in range(self._rows.size()):
                target = self._scratch[i] = self._rows[i][states[i] * (self._pairs + 1) + pair]
                if target == _DEAD:
                    break
            if target != _DEAD:
                target = self._vector(cython.address(self._scratch))
            self._vectors.steps[slot] = target
        return self._vectors.steps[slot]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _extend(
        self, members: cython.pointer[vector[cython.int]], source: cython.int, symbol: cython.int
    ) -> cython.int:
        for pair in range(self._first_pair[symbol], self._first_pair[symbol + 1]):
            target = self._step(source, pair)
            for member in members[0]:
                if member == target:
                    target = _DEAD
            if target != _DEAD:
                members.push_back(target)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _closed_set(self, members: cython.pointer[vector[cython.int]]) -> cython.int:
        """The number of these vectors together with all that insertions lead to."""
        i: cython.size_t = 0
        while i < members.size():
            self._extend(members, members[0][i], 0)
            i += 1
        sort(members.begin(), members.end())
        if self._sets.steps.size() + self._sets.items.size() > 40 * self._limit + 10000:
            raise TooManyStates
        return self._sets.number(members)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _set_step(self, source: cython.int, symbol: cython.int) -> cython.int:
        slot: cython.size_t = source * self._sets.width + symbol
        if self._sets.steps[slot] == _UNKNOWN:
            members: vector[cython.int] = vector[cython.int]()
            for i in range(self._sets.starts[source], self._sets.starts[source + 1]):
                self._extend(cython.address(members), self._sets.items[i], symbol)
            target = self._closed_set(cython.address(members))
            self._sets.steps[slot] = target
        return self._sets.steps[slot]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _node(self, state: cython.int, rules: cython.int, may_insert: cython.bint) -> cython.int:
        may_insert &= self._first_pair[1] > 0
        key: cython.ulonglong = cython.cast(cython.ulonglong, rules) << 32 | state << 1 | may_insert
        slot: cython.p_int = cython.address(self._node_numbers[key])
        if not slot[0]:
            if self._nodes.size() == self._limit:
                raise TooManyStates
            self._nodes.push_back(Node(state, rules, may_insert))
            self._finals.push_back(False)
            slot[0] = self._nodes.size()
        return slot[0] - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _emit(
        self, source: cython.int, arc: cython.int, pair: cython.int, target: cython.int
    ) -> cython.int:
        if self._arcs.size() > 40 * self._limit + 10000:
            raise TooManyStates
        self._arcs.push_back(source)
        self._arcs.push_back(arc)
        self._arcs.push_back(pair)
        self._arcs.push_back(target)
        return 0

    def apply(
        self,
        start: cython.int,
        first: cython.int[::1],
        symbols: cython.int[::1],
        targets: cython.int[::1],
        final: cython.uchar[::1],
    ) -> tuple[Any, Any]:
        """Every way to pair the graph's words that all rules accept, with dead ends left in.

        Gives rows of (source, the graph's arc or -1, pair or -1, target), and which states are
        final. An insertion never follows a hidden arc, so each pairing has one path.
        """
        index: cython.size_t = 0
        arc: cython.int
        with cython.nogil:
            self._node(start, 0, True)
            while index < self._nodes.size():
                node: Node = self._nodes[index]
                self._finals[index] = final[node.state] & self._accepting[node.rules]
                for arc in range(first[node.state], first[node.state + 1]):
                    if not symbols[arc]:
                        self._emit(index, arc, -1, self._node(targets[arc], node.rules, False))
                        continue
                    symbol: cython.int = symbols[arc]
                    for pair in range(self._first_pair[symbol], self._first_pair[symbol + 1]):
                        rules = self._step(node.rules, pair)
                        if rules != _DEAD:
                            self._emit(index, arc, pair, self._node(targets[arc], rules, True))
                for pair in range(self._first_pair[1] if node.may_insert else 0):
                    rules = self._step(node.rules, pair)
                    if rules != _DEAD:
                        self._emit(index, -1, pair, self._node(node.state, rules, True))
                index += 1
        return self._take()

    def select(
        self,
        start: cython.int,
        first: cython.int[::1],
        symbols: cython.int[::1],
        targets: cython.int[::1],
        final: cython.uchar[::1],
        accepted: cython.bint,
        enough_at_first: cython.bint,
    ) -> tuple[Any, Any]:
        """The graph's words that have an accepted pairing, or those that have none, as `apply`."""
        arc: cython.int
        pending: vector[cython.int] = [0]
        members: vector[cython.int] = [0]
        with cython.nogil:
            self._node(start, self._closed_set(cython.address(members)), False)
            while not pending.empty():  # depth first, which soon reaches the end of some word
                index: cython.int = pending.back()
                pending.pop_back()
                node: Node = self._nodes[index]
                if final[node.state] and self._accepts(node.rules) == accepted:
                    self._finals[index] = True
                    if enough_at_first:
                        break
                for arc in range(first[node.state], first[node.state + 1]):
                    rules: cython.int = node.rules
                    if symbols[arc]:
                        rules = self._set_step(rules, symbols[arc])
                    if accepted and self._sets.starts[rules] == self._sets.starts[rules + 1]:
                        continue
                    known: cython.int = self._nodes.size()
                    target: cython.int = self._node(targets[arc], rules, False)
                    if target == known:
                        pending.push_back(target)
                    if not enough_at_first:
                        self._emit(index, arc, -1, target)
        return self._take()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _accepts(self, members: cython.int) -> cython.bint:
        for i in range(self._sets.starts[members], self._sets.starts[members + 1]):
            if self._accepting[self._sets.items[i]]:
                return True
        return False

    def _take(self) -> tuple[Any, Any]:
        arcs = cython.cast(cython.p_char, self._arcs.data())[: 4 * self._arcs.size()]
        finals = self._finals.data()[: self._finals.size()]
        self._nodes.clear()
        self._node_numbers.clear()
        self._arcs.clear()
        self._finals.clear()
        return np.frombuffer(arcs, np.int32).reshape(-1, 4), np.frombuffer(finals, np.bool_)
