"""Building the tables that `fstlib.kernel.twopass` walks, by subset construction on the input side.

A step is an arc that reads a symbol, together with the silent arcs before it. A member of a subset
is a state and one bit: whether every step on the way there has only copied its input. Such a member
needs no link, so the letters of a stem cost nothing but their cells. Subsets are placed in
depth-first order, which puts the cells for the end of a long word next to each other.
"""

from collections.abc import Sequence

import cython
from cython.cimports.fstlib.kernel.layout import (
    CELL_BASE,
    CELL_FIELD,
    CELL_LINKS,
    COPY,
    END,
    LENGTH,
    MARGIN,
    ORIGIN,
    OTHER,
    Link,
    Output,
)
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.string import string
from cython.cimports.libcpp.unordered_map import unordered_map
from cython.cimports.libcpp.vector import vector

Step = cython.struct(
    symbol=cython.ushort,
    copy=cython.ushort,
    target=cython.uint,
    text=cython.uint,
    weight=cython.float,
)
Way = cython.struct(step=Step, source=cython.ushort, sibling=cython.ushort)

_WINDOW = cython.declare(cython.size_t, 200)  # free cells further back than this are given up
_MAX_DEPTH = cython.declare(cython.int, 1000)  # of silent arcs in a row


class OverBudget(Exception):
    pass


@cython.final
@cython.cclass
class SubsetBuilder:
    """Takes a machine as arrays. Its texts are distinct, and the first are the symbols' own."""

    _first: cython.int[::1]
    _arcs: cython.pointer[Step]
    _owner: bytes
    _budget: cython.size_t
    _work: cython.size_t

    _texts: vector[string]
    _text_numbers: unordered_map[string, cython.uint]
    _joined: unordered_map[cython.ulonglong, cython.uint]
    _pool: string
    _outputs: unordered_map[string, cython.uint]

    _steps: vector[Step]
    _step_start: vector[cython.int]
    _step_end: vector[cython.int]

    _members: vector[cython.uint]  # state * 2, plus 1 if it needs a link
    _member_start: vector[cython.size_t]
    _subset_numbers: unordered_map[string, cython.uint]
    _pending: vector[cython.uint]
    _moves: vector[vector[cython.ulonglong]]  # by symbol: target member, then index in `_ways`
    _ways: vector[Way]
    _symbols: vector[cython.uint]
    _row: vector[cython.uint]
    _heads: vector[Way]
    _siblings: vector[Way]
    _table_starts: unordered_map[string, cython.uint]
    _links: vector[Link]

    _cells: vector[cython.ulonglong]
    _base_taken: vector[cython.char]
    _bases: vector[cython.uint]
    _free: cython.size_t
    _end: cython.size_t

    def __init__(
        self, first: cython.int[::1], arcs: bytes, texts: Sequence[bytes], budget: int
    ) -> None:
        self._first, self._owner, self._budget = first, arcs, budget
        self._arcs = cython.cast(cython.pointer[Step], cython.cast(cython.p_char, arcs))
        self._texts = texts
        for number in reversed(range(len(texts))):
            self._text_numbers[self._texts[number]] = number + 1
        self._step_start.assign(len(first), -1)
        self._step_end.assign(len(first), -1)
        self._moves.resize(len(texts))
        self._member_start.push_back(0)
        self._pool.append(MARGIN, 0)

    def build(self, start: cython.uint) -> dict[str, bytes]:
        """The sections. Raises `OverBudget` if they would be larger than the budget, in bytes."""
        with cython.nogil:
            self._row.push_back(2 * start)
            self._subset()
            while not self._pending.empty():
                subset = self._pending.back()
                self._pending.pop_back()
                self._expand(subset)
            for i in range(self._end):
                cell: cython.ulonglong = self._cells[i]
                target: cython.ulonglong = cell >> CELL_BASE & CELL_FIELD
                self._cells[i] = cell ^ (target ^ self._bases[target]) << CELL_BASE
            self._cells.resize(self._end + 1, 0)  # the last cell is empty
            self._pool.append(MARGIN, 0)
        link_bytes = self._links.size() * cython.sizeof(Link)
        return {
            "cells": cython.cast(cython.p_char, self._cells.data())[: 8 * (self._end + 1)],
            "links": cython.cast(cython.p_char, self._links.data())[:link_bytes],
            "strings": self._pool,
        }

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _join(self, left: cython.uint, right: cython.uint) -> cython.uint:
        if not left or not right:
            return left + right
        slot: cython.p_uint = cython.address(
            self._joined[cython.cast(cython.ulonglong, left) << 32 | right]
        )
        if not slot[0]:
            text: string = self._texts[left] + self._texts[right]
            if text.size() > LENGTH:
                raise OverBudget
            self._work += 40 + text.size()
            known: cython.p_uint = cython.address(self._text_numbers[text])
            if not known[0]:
                self._texts.push_back(text)
                known[0] = self._texts.size()
            slot[0] = known[0] - 1
        return slot[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _find_steps(self, state: cython.uint, depth: cython.int) -> cython.int:
        if self._step_start[state] >= 0:
            return 0
        if depth > _MAX_DEPTH:
            raise OverBudget
        for arc in range(self._first[state], self._first[state + 1]):
            if not self._arcs[arc].symbol:
                self._find_steps(self._arcs[arc].target, depth + 1)
        self._step_start[state] = self._steps.size()
        for arc in range(self._first[state], self._first[state + 1]):
            own: Step = self._arcs[arc]
            if own.symbol:
                self._steps.push_back(own)
                continue
            for i in range(self._step_start[own.target], self._step_end[own.target]):
                step: Step = self._steps[i]
                step.text = self._join(own.text, step.text)
                step.weight += own.weight
                self._steps.push_back(step)
            if self._steps.size() > self._budget // 4:
                raise OverBudget
        self._step_end[state] = self._steps.size()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _subset(self) -> cython.uint:
        """The number of the subset whose members are in `_row`."""
        key: string = string(cython.cast(cython.p_char, self._row.data()), 4 * self._row.size())
        slot: cython.p_uint = cython.address(self._subset_numbers[key])
        if not slot[0]:
            self._pending.push_back(self._bases.size())
            self._bases.push_back(0)
            self._members.insert(self._members.end(), self._row.begin(), self._row.end())
            self._member_start.push_back(self._members.size())
            slot[0] = self._bases.size()
        return slot[0] - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _gather(self, subset: cython.uint) -> cython.int:
        """Sort the steps of all the members into `_moves`, and their symbols into `_symbols`."""
        self._ways.clear()
        self._symbols.clear()
        linked: cython.uint = 0
        for i in range(self._member_start[subset], self._member_start[subset + 1]):
            state: cython.uint = self._members[i] >> 1
            source: cython.uint = linked if self._members[i] & 1 else ORIGIN
            linked += self._members[i] & 1
            if linked >= ORIGIN:
                raise OverBudget
            self._find_steps(state, 0)
            for j in range(self._step_start[state], self._step_end[state]):
                step: Step = self._steps[j]
                copies: cython.bint = not step.weight and (
                    not step.text if step.copy else step.symbol > OTHER and step.text == step.symbol
                )
                member: cython.ulonglong = 2 * step.target + (source != ORIGIN or not copies)
                if self._moves[step.symbol].empty():
                    self._symbols.push_back(step.symbol)
                self._moves[step.symbol].push_back(member << 32 | self._ways.size())
                step.symbol = step.target = 0  # so that equal tables have equal bytes
                self._ways.push_back(Way(step, source, 0))
        sort(self._symbols.begin(), self._symbols.end())
        self._work += self._ways.size()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _expand(self, subset: cython.uint) -> cython.int:
        self._gather(subset)
        if self._symbols.empty():
            return 0
        base: cython.size_t = self._place(subset)
        for symbol in self._symbols:
            moves: cython.pointer[vector[cython.ulonglong]] = cython.address(self._moves[symbol])
            sort(moves.begin(), moves.end())
            self._row.clear()
            self._heads.clear()
            self._siblings.clear()
            for move in moves[0]:
                member: cython.uint = move >> 32
                new: cython.bint = self._row.empty() or self._row.back() != member
                if new:
                    self._row.push_back(member)
                if member & 1:
                    self._add_link(self._ways[cython.cast(cython.uint, move)], new)
            moves.clear()
            target: cython.ulonglong = 0 if symbol == END else self._subset()
            links: cython.ulonglong = self._table()
            self._cells[base + symbol] = symbol | target << CELL_BASE | links << CELL_LINKS
        size: cython.size_t = (
            8 * self._end + cython.sizeof(Link) * self._links.size() + self._pool.size()
        )
        if max(size, self._members.size(), self._work // 8) > self._budget:
            raise OverBudget
        if max(self._end, self._links.size(), self._bases.size()) >= CELL_FIELD:
            raise OverBudget
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _add_link(self, link: Way, new_member: cython.bint) -> cython.int:
        """For now, a link's `sibling` counts from 1 in `_siblings`."""
        if new_member:
            self._heads.push_back(link)
            return 0
        link.sibling = self._heads.back().sibling
        self._siblings.push_back(link)
        if self._heads.size() + self._siblings.size() >= ORIGIN:
            raise OverBudget
        self._heads[self._heads.size() - 1].sibling = self._siblings.size()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _table(self) -> cython.uint:
        """Where the links of `_heads` and `_siblings` start. Equal tables are stored once."""
        if self._heads.empty():
            return 0
        self._heads.insert(self._heads.end(), self._siblings.rbegin(), self._siblings.rend())
        count: cython.size_t = self._heads.size()
        key: string = string(
            cython.cast(cython.p_char, self._heads.data()), count * cython.sizeof(Way)
        )
        slot: cython.p_uint = cython.address(self._table_starts[key])
        if not slot[0]:
            slot[0] = self._links.size() + 1
            for i in range(count):
                way: Way = self._heads[i]
                sibling: cython.size_t = count - way.sibling - i if way.sibling else 0
                self._links.push_back(Link(self._output(way.step), way.source, sibling))
        return slot[0] - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _output(self, step: Step) -> cython.uint:
        key: string = string(cython.cast(cython.p_char, cython.address(step)), cython.sizeof(Step))
        slot: cython.p_uint = cython.address(self._outputs[key])
        if not slot[0]:
            output: Output = Output(step.weight, self._texts[step.text].size() | step.copy * COPY)
            self._pool.append(self._texts[step.text])
            slot[0] = self._pool.size()
            self._pool.append(
                cython.cast(cython.p_char, cython.address(output)), cython.sizeof(Output)
            )
        return slot[0] - MARGIN

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _place(self, subset: cython.uint) -> cython.size_t:
        """Find the first base that no subset has, at which the cells of `_symbols` are free."""
        lowest: cython.size_t = self._symbols.front()
        room: cython.size_t = self._end + 2 * self._symbols.back() + 2 * _WINDOW
        if self._cells.size() < room:
            self._cells.resize(2 * room, 0)
            self._base_taken.resize(2 * room, 0)
        if self._end > self._free + _WINDOW:
            self._free = self._end - _WINDOW
        while self._cells[self._free]:
            self._free += 1
        base: cython.size_t = max(self._free, lowest) - lowest
        while self._base_taken[base] or not self._fits(base):
            base += 1
        self._base_taken[base] = True
        self._bases[subset] = base
        self._end = max(self._end, base + self._symbols.back() + 1)
        return base

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _fits(self, base: cython.size_t) -> cython.bint:
        for symbol in self._symbols:  # noqa: SIM110
            if self._cells[base + symbol]:
                return False
        return True
