"""The operations of regular languages. Each gives a minimal `Acceptor`, or passes its `limit`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.morphc.kernel.acceptor import Acceptor, Arc, arc_to, label_of, target_of
from cython.cimports.morphc.kernel.determinising import Determiniser
from cython.cimports.morphc.kernel.minimising import Minimiser
from cython.cimports.morphc.kernel.numbering import UNSEEN, Keys

from .numbering import TooManyStates

# Getting the GIL back can take milliseconds, so an automaton with fewer arcs keeps it.
_LARGE = cython.declare(cython.size_t, 100_000)
_NO_LABEL = cython.declare(cython.int, (1 << 31) - 1)


def _merged(deterministic: Acceptor) -> Acceptor:
    minimiser: Minimiser = Minimiser(deterministic)
    if deterministic.arcs.size() < _LARGE:
        minimiser.run()
    else:
        with cython.nogil:
            minimiser.run()
    return minimiser.result


def minimal(draft: Acceptor, start: cython.int, limit: int) -> Acceptor:
    """Of any automaton, with or without empty arcs."""
    determiniser: Determiniser = Determiniser(draft, limit)
    if draft.arcs.size() < _LARGE:
        determiniser.run(start)
    else:
        with cython.nogil:
            determiniser.run(start)
    result = determiniser.result
    del determiniser
    return _merged(result)


def one_of(labels: Iterable[int]) -> Acceptor:
    return _leading_to(labels, 1)


def any_of(labels: Iterable[int]) -> Acceptor:
    """Any number of these labels."""
    return _leading_to(labels, 0)


def _leading_to(labels: Iterable[int], end: cython.int) -> Acceptor:
    result: Acceptor = Acceptor()
    for label in sorted(set(labels)):
        result.arcs.push_back(arc_to(label, end))
    result.end_state(not end)
    if end and not result.arcs.empty():
        result.end_state(True)
    return result


@cython.cfunc
def _append(draft: Acceptor, item: Acceptor, onwards: cython.int) -> cython.int:
    """Add a copy of `item`, whose final states have an empty arc to `onwards` instead."""
    offset: cython.size_t = draft.final.size()
    for state in range(item.final.size()):
        for i in range(item.first[state], item.first[state + 1]):
            draft.arcs.push_back(item.arcs[i] + offset)
        if item.final[state]:
            draft.arcs.push_back(arc_to(0, onwards))
        draft.end_state(False)
    return 0


def sequence(items: Sequence[Acceptor], limit: int) -> Acceptor:
    draft: Acceptor = Acceptor()
    item: Acceptor
    for item in items:
        _append(draft, item, draft.final.size() + item.final.size())
        if draft.final.size() > 2 * limit:
            raise TooManyStates
    # Where the last item accepts whatever follows, determinising can see that only in its state.
    end: cython.int = draft.final.size()
    for state in range(end - len(items[-1]) if items else 0, end):
        draft.final[state] = item.final[state - end + item.final.size()]
    draft.end_state(not items)
    return minimal(draft, 0, limit)


def repeated(item: Acceptor, limit: int) -> Acceptor:
    draft: Acceptor = Acceptor()
    draft.arcs.push_back(arc_to(0, 1))
    draft.end_state(True)
    _append(draft, item, 0)
    return minimal(draft, 0, limit)


def ignoring(item: Acceptor, ignored: Acceptor, limit: int) -> Acceptor:
    """`item` with strings of `ignored` allowed before and after each label."""
    size: cython.size_t = item.final.size()
    if len(item) * len(ignored) > 10 * limit:
        raise TooManyStates
    draft: Acceptor = Acceptor()
    for state in range(size):
        for i in range(item.first[state], item.first[state + 1]):
            draft.arcs.push_back(item.arcs[i])
        draft.arcs.push_back(arc_to(0, size + state * ignored.final.size()))
        draft.end_state(item.final[state])
    for state in range(size):
        _append(draft, ignored, state)
    return minimal(draft, 0, limit)


def mapped(item: Acceptor, changes: Mapping[int, Iterable[int]], limit: int) -> Acceptor:
    """With each label of `changes` replaced by a choice of others, among which may be 0."""
    places: Keys = Keys()
    choices: vector[vector[cython.int]] = vector[vector[cython.int]]()
    for old, new in changes.items():
        places.slot(old)[0] = choices.size()
        choices.push_back(list(new))
    draft: Acceptor = Acceptor()
    for state in range(item.final.size()):
        for i in range(item.first[state], item.first[state + 1]):
            place: cython.int = places.slot(label_of(item.arcs[i]))[0]
            if place == UNSEEN:
                draft.arcs.push_back(item.arcs[i])
                continue
            for label in choices[place]:
                draft.arcs.push_back(arc_to(label, target_of(item.arcs[i])))
        draft.end_state(item.final[state])
    return minimal(draft, 0, limit)


def either(left: Acceptor, right: Acceptor, limit: int) -> Acceptor:
    return _product(left, right, 0b1110, limit)


def both(left: Acceptor, right: Acceptor, limit: int) -> Acceptor:
    return _product(left, right, 0b1000, limit)


def without(left: Acceptor, right: Acceptor, limit: int) -> Acceptor:
    return _product(left, right, 0b0010, limit)


@cython.cfunc
def _product(left: Acceptor, right: Acceptor, truth: cython.int, limit: cython.size_t) -> Acceptor:
    """Bit 1 of `truth` accepts what only `left` does, bit 2 only `right`, and bit 3 both.

    A pair holds two states plus 1, so that 0 is the state of one that has failed.
    """
    result: Acceptor = Acceptor()
    numbers: Keys = Keys()
    pairs: vector[Arc] = [arc_to(1, 1)]
    numbers.slot(pairs[0])[0] = 0
    while result.final.size() < pairs.size():
        a: cython.int = label_of(pairs[result.final.size()])
        b: cython.int = target_of(pairs[result.final.size()])
        i: cython.int = left.first[a - 1] if a else 0
        j: cython.int = right.first[b - 1] if b else 0
        while i < left.first[a] or j < right.first[b]:
            one: cython.int = label_of(left.arcs[i]) if i < left.first[a] else _NO_LABEL
            other: cython.int = label_of(right.arcs[j]) if j < right.first[b] else _NO_LABEL
            pair: Arc = arc_to(
                target_of(left.arcs[i]) + 1 if one <= other else 0,
                target_of(right.arcs[j]) + 1 if other <= one else 0,
            )
            i += one <= other
            j += other <= one
            if one == other or truth >> (1 if one < other else 2) & 1:
                slot = numbers.slot(pair)
                if slot[0] == UNSEEN:
                    slot[0] = pairs.size()
                    pairs.push_back(pair)
                result.arcs.push_back(arc_to(min(one, other), slot[0]))
        ends: cython.int = (a > 0 and left.final[a - 1]) + 2 * (b > 0 and right.final[b - 1])
        result.end_state(truth >> ends & 1)
        if pairs.size() > limit:
            raise TooManyStates
    return _merged(result)


def useful(draft: Acceptor, start: cython.int) -> Any:
    """Whether each state lies on a path from `start` to a final state."""
    size: cython.size_t = draft.final.size()
    marks: vector[cython.char] = vector[cython.char](size, 0)  # 1 when reached, and 2 when useful
    pending: vector[cython.int] = [start]
    latest: vector[cython.int] = vector[cython.int](size, -1)  # the arcs into a state, as a list
    before: vector[Arc] = vector[Arc]()
    ends: vector[cython.int] = vector[cython.int]()
    with cython.nogil:
        marks[start] = 1
        while not pending.empty():
            state: cython.int = pending.back()
            pending.pop_back()
            if draft.final[state]:
                ends.push_back(state)
            for i in range(draft.first[state], draft.first[state + 1]):
                target = target_of(draft.arcs[i])
                before.push_back(arc_to(state, latest[target]))
                latest[target] = before.size() - 1
                if not marks[target]:
                    marks[target] = 1
                    pending.push_back(target)
        while not ends.empty():
            state = ends.back()
            ends.pop_back()
            link: cython.int = latest[state] if marks[state] == 1 else -1
            marks[state] = 2
            while link >= 0:
                if marks[label_of(before[link])] == 1:
                    ends.push_back(label_of(before[link]))
                link = target_of(before[link])
    return np.frombuffer(marks.data()[:size], np.uint8) == 2


def nearest(size: cython.int, starts: Any, sources: Any, targets: Any) -> tuple[Any, Any]:
    """For each state, the fewest arcs to it from `starts` or -1, and the last of those."""
    listed: Acceptor = Acceptor.of([0], sources, targets, [])
    latest: vector[cython.int] = vector[cython.int](size, -1)  # the arcs from a state, as a list
    before: vector[cython.int] = vector[cython.int](listed.arcs.size(), -1)
    found: vector[cython.int] = vector[cython.int](2 * size, -1)
    met: vector[cython.int] = list(starts)
    done: cython.size_t = 0
    with cython.nogil:
        for i in range(listed.arcs.size()):
            before[i] = latest[label_of(listed.arcs[i])]
            latest[label_of(listed.arcs[i])] = i
        for state in met:
            found[state] = 0
        while done < met.size():
            arc: cython.int = latest[met[done]]
            while arc >= 0:
                target = target_of(listed.arcs[arc])
                if found[target] < 0:
                    found[target], found[size + target] = found[met[done]] + 1, arc
                    met.push_back(target)
                arc = before[arc]
            done += 1
    halves = np.frombuffer(cython.cast(cython.p_char, found.data())[: 8 * size], np.int32)
    return halves[:size], halves[size:]
