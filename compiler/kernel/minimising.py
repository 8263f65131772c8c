"""Merging the equivalent states of a deterministic automaton, and dropping its dead ones.

A state's signature is its labels, with the class that each leads to. The states on or after a cycle
start in two classes, which are split by signature until nothing changes (Moore 1956); only a state
whose target has changed its class is looked at again. The states before any cycle are most of a
lexicon, and need one look each, from the last to the first (Revuz 1992).
"""

import cython
from cython.cimports.libcpp.vector import vector
from cython.cimports.morphc.kernel.acceptor import Acceptor, arc_to, label_of, target_of
from cython.cimports.morphc.kernel.numbering import Rows

_DEAD = cython.declare(cython.int, -1)


class Minimiser:
    """Every state of `given` must be reachable from state 0, and have its arcs sorted."""

    def __init__(self, given: Acceptor) -> None:
        self._given, self.result, self._rows = given, Acceptor(), Rows()

    def run(self) -> cython.int:
        self._classes.assign(self._given.final.size(), _DEAD)
        self._order()
        if not self._cyclic.empty():
            self._find_live()
            self._refine()
        self._merge()
        return self._write()

    def _order(self) -> cython.int:
        """Sort the states before any cycle, each before its targets."""
        first, arcs = self._given.first.data(), self._given.arcs.data()
        self._entering.assign(self._classes.size(), 0)
        for arc in self._given.arcs:
            self._entering[target_of(arc)] += 1
        if not self._entering[0]:
            self._acyclic.push_back(0)
        done: cython.size_t = 0
        while done < self._acyclic.size():
            state: cython.int = self._acyclic[done]
            done += 1
            for i in range(first[state], first[state + 1]):
                target = target_of(arcs[i])
                self._entering[target] -= 1
                if not self._entering[target]:
                    self._acyclic.push_back(target)
        for done in range(self._classes.size()):
            if self._entering[done]:
                self._cyclic.push_back(done)
        return 0

    def _find_live(self) -> cython.int:
        """List the `_sources` of each of the other states, and keep those that can end."""
        first, arcs = self._given.first.data(), self._given.arcs.data()
        self._into.assign(self._classes.size() + 1, 0)
        total: cython.int = 0
        for number in range(self._classes.size()):
            total += self._entering[number]
            self._into[number] = total
        self._into[self._classes.size()] = total
        self._sources.resize(total)
        live: vector[cython.int] = vector[cython.int]()
        for state in self._cyclic:
            for i in range(first[state], first[state + 1]):
                self._into[target_of(arcs[i])] -= 1
                self._sources[self._into[target_of(arcs[i])]] = state
            if self._given.final[state]:
                self._classes[state] = 1
                live.push_back(state)
        self._sizes.assign(2, live.size())
        done: cython.size_t = 0
        while done < live.size():
            for i in range(self._into[live[done]], self._into[live[done] + 1]):
                if self._classes[self._sources[i]] == _DEAD:
                    self._classes[self._sources[i]] = 0
                    live.push_back(self._sources[i])
            done += 1
        self._sizes[0] = live.size() - self._sizes[1]
        self._cyclic.swap(live)
        return 0

    def _signature(self, state: cython.int, head: cython.int) -> cython.int:
        start: cython.int = self._given.first[state]
        count: cython.size_t = self._given.first[state + 1] - start
        if self._row.size() <= 2 * count:
            self._row.resize(2 * count + 1)
        row, classes, arcs = self._row.data(), self._classes.data(), self._given.arcs.data() + start
        row[0] = head
        size: cython.size_t = 1
        for i in range(count):
            row[size] = label_of(arcs[i])
            row[size + 1] = classes[target_of(arcs[i])]
            size += 2 * (row[size + 1] != _DEAD)
        return self._rows.number(row, size)

    def _refine(self) -> cython.int:
        """A class keeps its number for the states not looked at, or else for its largest part."""
        looked: vector[cython.int] = self._cyclic
        following: vector[cython.int] = vector[cython.int]()
        parts: vector[cython.int] = vector[cython.int]()  # of each state that is looked at
        counts: vector[cython.int] = vector[cython.int]()  # of each part
        numbers: vector[cython.int] = vector[cython.int]()
        largest: vector[cython.int] = vector[cython.int](self._cyclic.size() + 2, -1)
        rounds: vector[cython.int] = vector[cython.int](self._classes.size(), 0)
        round: cython.int = 0
        while not looked.empty():
            round += 1
            self._rows.clear()
            parts.clear()
            counts.assign(looked.size(), 0)
            for state in looked:
                old: cython.int = self._classes[state]
                part: cython.int = self._signature(state, old)
                parts.push_back(part)
                counts[part] += 1
                self._sizes[old] -= 1
                if largest[old] < 0 or counts[part] > counts[largest[old]]:
                    largest[old] = part
            numbers.clear()
            for part in range(self._rows.count):
                old = self._rows.items[self._rows.starts[part]]
                if largest[old] == part and not self._sizes[old]:
                    numbers.push_back(old)
                else:
                    numbers.push_back(self._sizes.size())
                    self._sizes.push_back(0)
            for k in range(looked.size()):
                largest[self._classes[looked[k]]] = -1
                self._sizes[numbers[parts[k]]] += 1
                if self._classes[looked[k]] != numbers[parts[k]]:
                    self._classes[looked[k]] = numbers[parts[k]]
                    for i in range(self._into[looked[k]], self._into[looked[k] + 1]):
                        if rounds[self._sources[i]] != round:
                            rounds[self._sources[i]] = round
                            following.push_back(self._sources[i])
            looked.clear()
            for state in following:
                if self._sizes[self._classes[state]] > 1:
                    looked.push_back(state)
            following.clear()
        return 0

    def _merge(self) -> cython.int:
        """Make row n of `_rows` the signature of class n, headed by whether it is final."""
        self._rows.clear()
        numbers: vector[cython.int] = vector[cython.int](self._sizes.size(), -1)
        examples: vector[cython.int] = vector[cython.int]()
        for state in self._cyclic:
            if numbers[self._classes[state]] < 0:
                numbers[self._classes[state]] = examples.size()
                examples.push_back(state)
            self._classes[state] = numbers[self._classes[state]]
        for state in examples:
            self._signature(state, self._given.final[state])
        for i in range(self._acyclic.size(), 0, -1):
            state = self._acyclic[i - 1]
            number = self._signature(state, self._given.final[state])
            size = self._rows.starts[number + 1] - self._rows.starts[number]
            self._classes[state] = number if size > 1 or self._given.final[state] else _DEAD
        return 0

    def _write(self) -> cython.int:
        """Number the classes in the order in which a breadth-first search meets them."""
        if self._classes[0] == _DEAD:
            return self.result.end_state(False)
        numbers: vector[cython.int] = vector[cython.int](self._rows.count, -1)
        met: vector[cython.int] = vector[cython.int](1, self._classes[0])
        numbers[met[0]] = 0
        rows = self._rows.items.data()
        done: cython.size_t = 0
        while done < met.size():
            start, end = self._rows.starts[met[done]], self._rows.starts[met[done] + 1]
            for i in range(start + 1, end, 2):
                if numbers[rows[i + 1]] < 0:
                    numbers[rows[i + 1]] = met.size()
                    met.push_back(rows[i + 1])
                self.result.arcs.push_back(arc_to(rows[i], numbers[rows[i + 1]]))
            self.result.end_state(rows[start])
            done += 1
        return 0
