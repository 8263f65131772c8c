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
from cython.cimports.libcpp.vector import vector
from cython.cimports.morphc.kernel.numbering import UNSEEN, Keys, Rows

from .numbering import TooManyStates

_DEAD = cython.declare(cython.int, -1)

Node = cython.struct(state=cython.int, rules=cython.int, may_insert=cython.bint)
Rule = cython.struct(rows=cython.p_int, width=cython.size_t)


@cython.final
@cython.cclass
class RuleSet:
    """Rules over the same pairs, which are sorted by their lexical symbol.

    The pairs of symbol s are `first_pair[s]` up to `first_pair[s + 1]`; those of 0 are insertions.
    A table has `rows` and `columns`. A row is a state, from the start: its target for each column
    or -1, and last whether the word may end there. `columns` gives the column of each pair. In a
    graph, an arc whose symbol is 0 is hidden from the rules.
    """

    _tables: list  # type: ignore[type-arg]
    _rules: vector[Rule]
    _first_pair: vector[cython.int]
    _kinds: vector[cython.int]  # of each pair: those of one kind have the same column everywhere
    _columns: Rows  # of each kind
    _vectors: Rows
    _steps: Keys
    _sets: Rows
    _set_steps: Keys
    _accepting: vector[cython.char]
    _scratch: vector[cython.int]
    _limit: cython.size_t

    _nodes: vector[Node]
    _node_numbers: Keys
    _arcs: vector[cython.int]
    _finals: vector[cython.char]

    def __init__(self, tables: Sequence[Any], first_pair: Sequence[int], max_states: int) -> None:
        self._first_pair = first_pair
        self._tables = [np.ascontiguousarray(table.rows, np.int32) for table in tables]
        for table in self._tables:
            view: cython.int[:, ::1] = table
            self._rules.push_back(Rule(cython.address(view[0, 0]), view.shape[1]))
        self._columns, self._vectors, self._sets = Rows(), Rows(), Rows()
        self._steps, self._set_steps, self._node_numbers = Keys(), Keys(), Keys()
        by_pair = [*(table.columns for table in tables), np.zeros(first_pair[len(first_pair) - 1])]
        columns: cython.int[:, ::1] = np.array(by_pair, np.int32).T.copy()
        for pair in range(columns.shape[0]):
            kind = self._columns.number(cython.address(columns[pair, 0]), self._rules.size())
            self._kinds.push_back(kind)
        self._limit = min(max_states, 1 << 30)
        self._scratch.assign(self._rules.size(), 0)
        self._vector()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _vector(self) -> cython.int:
        """The number of the vector in `_scratch`."""
        number: cython.size_t = self._vectors.number(self._scratch.data(), self._scratch.size())
        if number == self._accepting.size():
            if self._vectors.items.size() > 40 * self._limit + 10000:
                raise TooManyStates
            accepting: cython.bint = True
            for i in range(self._rules.size()):
                accepting &= self._rules[i].rows[(self._scratch[i] + 1) * self._rules[i].width - 1]
            self._accepting.push_back(accepting)
        return number

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-3, check=False)
    def _step(self, source: cython.int, pair: cython.int) -> cython.int:
        """The vector after a pair, or _DEAD."""
        kind: cython.int = self._kinds[pair]
        slot = self._steps.slot(cython.cast(cython.ulonglong, source) << 32 | kind)
        if slot[0] == UNSEEN:
            target: cython.int = 0
            states: cython.p_int = self._vectors.items.data() + self._vectors.starts[source]
            columns: cython.p_int = self._columns.items.data() + self._columns.starts[kind]
            rules, scratch = self._rules.data(), self._scratch.data()
            for i in range(self._rules.size()):
                target = scratch[i] = rules[i].rows[states[i] * rules[i].width + columns[i]]
                if target == _DEAD:
                    break
            slot[0] = _DEAD if target == _DEAD else self._vector()
        return slot[0]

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
        if self._sets.items.size() > 40 * self._limit + 10000:
            raise TooManyStates
        return self._sets.number(members.data(), members.size())

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _set_step(self, source: cython.int, symbol: cython.int) -> cython.int:
        slot = self._set_steps.slot(cython.cast(cython.ulonglong, source) << 32 | symbol)
        if slot[0] == UNSEEN:
            members: vector[cython.int] = vector[cython.int]()
            for i in range(self._sets.starts[source], self._sets.starts[source + 1]):
                self._extend(cython.address(members), self._sets.items[i], symbol)
            slot[0] = self._closed_set(cython.address(members))
        return slot[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _node(self, state: cython.int, rules: cython.int, may_insert: cython.bint) -> cython.int:
        may_insert &= self._first_pair[1] > 0
        key: cython.ulonglong = cython.cast(cython.ulonglong, rules) << 32 | state << 1 | may_insert
        slot = self._node_numbers.slot(key)
        if slot[0] == UNSEEN:
            if self._nodes.size() == self._limit:
                raise TooManyStates
            slot[0] = self._nodes.size()
            self._nodes.push_back(Node(state, rules, may_insert))
            self._finals.push_back(False)
        return slot[0]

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
        interleaved: cython.bint,
    ) -> tuple[Any, Any]:
        """Every way to pair the graph's words that all rules accept, with dead ends left in.

        Gives rows of (source, the graph's arc or -1, pair or -1, target), and which states are
        final. Unless `interleaved`, no insertion follows a hidden arc, so a pairing has one path.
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
                        target = self._node(targets[arc], node.rules, interleaved)
                        self._emit(index, arc, -1, target)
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
        self._node_numbers = Keys()
        self._arcs.clear()
        self._finals.clear()
        return np.frombuffer(arcs, np.int32).reshape(-1, 4), np.frombuffer(finals, np.bool_)
