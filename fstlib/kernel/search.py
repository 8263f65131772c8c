"""Lookup by depth-first search, for transducers with flag diacritics or too large for two passes.

A state's arcs are sorted: first the silent ones, which read nothing and may carry a flag, then the
rest by symbol. Its masks `first` and `second` have a bit for each symbol (modulo 64) that can be
read next and next but one, so an arc is taken only if the word's next two symbols fit its target.
Flags are checked on the way against a vector of features, and undone on the way back. A
cycle that reads nothing is not gone round, unless that changes a feature.
"""

import cython
from cython.cimports.fstlib.kernel.inline import append
from cython.cimports.fstlib.kernel.layout import COPY, LENGTH, Arc, Flag, State
from cython.cimports.fstlib.kernel.query import Query, Table
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import memcmp, memcpy, memset

from .. import limits
from ..container import Container
from ..errors import LimitError

Frame = cython.struct(
    state=cython.pointer[State],
    arc=cython.size_t,  # the next one to try
    position=cython.Py_ssize_t,
    end=cython.p_char,  # of the output so far
    weight=cython.double,
    feature=cython.size_t,  # the one that the arc to this state set, and its value before
    value=int32_t,
)


class Search(Table):
    def __init__(self, container: Container, name: str) -> None:
        super().__init__(container, name)
        count: cython.size_t = 0
        data = self.section(f"{name}.states", cython.sizeof(State), cython.address(count))
        self.states = cython.cast(cython.pointer[State], data)
        if count < 2:
            self.damaged()
        self.state_count = count - 1  # the last record only ends the arcs of the one before
        data = self.section(f"{name}.arcs", cython.sizeof(Arc), cython.address(count))
        self.arcs, self.arc_count = cython.cast(cython.pointer[Arc], data), count
        data = self.section("flags", cython.sizeof(Flag), cython.address(count))
        self.flags, self.flag_count = cython.cast(cython.pointer[Flag], data), count
        self.feature_count = 1
        for i in range(count):
            self.feature_count = max(self.feature_count, self.flags[i].feature + 1)
        for i in range(self.state_count):
            state = self.states + i
            if not state.arcs + cython.cast(cython.size_t, state.silent) <= state[1].arcs:
                self.damaged()
        if self.states[self.state_count].arcs > self.arc_count:
            self.damaged()
        self.max_steps = limits.MAX_SEARCH_STEPS

    def checked(self, index: cython.size_t) -> cython.pointer[Arc]:
        arc = self.arcs + index
        length: cython.size_t = arc.length & LENGTH
        if (
            arc.target >= self.state_count
            or arc.symbol >= self.flag_count
            or arc.text + length > self.string_bytes
        ):
            self.damaged()
        return arc

    def obey(self, flag: Flag, features: cython.pointer[int32_t]) -> cython.bint:
        """Whether a flag lets the path go on (Beesley and Karttunen, Finite State Morphology).

        A feature is 0 while it is unset, a value, or the negative of a value that it is not.
        """
        current = features[flag.feature]
        value: int32_t = flag.value
        operation: cython.char = flag.operation
        if operation == b"R" or operation == b"D":
            return (current == value if value else current != 0) == (operation == b"R")
        if operation == b"U" and (current == -value or (current > 0 and current != value)):
            return False
        features[flag.feature] = -value if operation == b"N" else value
        return True

    def _repeats(
        self,
        frames: cython.p_void,
        top: cython.p_void,
        target: cython.pointer[State],
        features: cython.pointer[int32_t],
        flag: Flag,
        value: int32_t,
    ) -> cython.bint:
        """Whether the path has been at `target` since it last read, with the same features.

        `value` is what `flag` has just replaced. There is room for a copy after the `features`.
        """
        size: cython.size_t = self.feature_count
        earlier = features + size
        memcpy(earlier, features, size * cython.sizeof(int32_t))
        earlier[flag.feature] = value
        frame = cython.cast(cython.pointer[Frame], top)
        position = frame.position
        while frame >= cython.cast(cython.pointer[Frame], frames) and frame.position == position:
            if frame.state == target and not memcmp(
                earlier, features, size * cython.sizeof(int32_t)
            ):
                return True
            earlier[frame.feature] = frame.value
            frame -= 1
        return False

    def _find(self, state: cython.pointer[State], symbol: cython.size_t) -> cython.size_t:
        """The first arc that reads this symbol or a later one."""
        low: cython.size_t = state.arcs + state.silent
        high: cython.size_t = state[1].arcs
        while low < high:
            middle = (low + high) // 2
            if self.arcs[middle].symbol < symbol:
                low = middle + 1
            else:
                high = middle
        return low

    def walk(self, query: Query) -> cython.Py_ssize_t:
        size = self.feature_count * cython.sizeof(int32_t)
        features = cython.cast(cython.pointer[int32_t], query.features.reserve(2 * size))
        memset(features, 0, size)
        symbols = query.symbols
        frames = cython.cast(cython.pointer[Frame], query.stack.reserve(cython.sizeof(Frame)))
        frames[0] = Frame(self.states, self.states.arcs, 0, query.output, 0, 0, 0)
        depth: cython.Py_ssize_t = 0
        reach: cython.Py_ssize_t = 0
        steps: cython.size_t = 0
        while depth >= 0:
            frame = frames + depth
            position: cython.Py_ssize_t = frame.position
            reading: cython.size_t = frame.state.arcs + frame.state.silent
            if frame.arc == reading:
                frame.arc = self._find(frame.state, symbols[position])
            index: cython.size_t = frame.arc
            silent: cython.bint = index < reading
            if not silent and (
                index == frame.state[1].arcs or self.arcs[index].symbol != symbols[position]
            ):
                features[frame.feature] = frame.value
                depth -= 1
                continue
            frame.arc += 1
            steps += 1
            if steps > self.max_steps or cython.cast(cython.size_t, depth) > query.max_bytes:
                with cython.gil:
                    raise LimitError(
                        f"this lookup takes more than {self.max_steps:,} steps, "
                        "the limit MAX_SEARCH_STEPS"
                    )
            arc = self.checked(index)
            target = self.states + arc.target
            after: cython.Py_ssize_t = position + (not silent)
            if after <= query.length and not (
                target.first >> (symbols[after] & 63)
                & target.second >> (symbols[after + (after < query.length)] & 63)
                & 1
            ):
                continue
            flag = self.flags[arc.symbol]
            value = features[flag.feature]
            if flag.operation and not self.obey(flag, features):
                continue
            if (
                target.looping
                and silent
                and self._repeats(frames, frame, target, features, flag, value)
            ):
                features[flag.feature] = value
                continue
            length: cython.size_t = arc.length & LENGTH
            if frame.end - query.output + length + 4 > query.max_bytes:
                query.too_long()
            end = append(frame.end, self.strings + arc.text, length)
            if arc.length & COPY:
                offset = query.offsets[position]
                end = append(end, query.encoded + offset, query.offsets[position + 1] - offset)
            weight: cython.double = frame.weight + arc.weight
            reach = max(reach, after)
            if after > query.length:
                query.add(0, query.output, end - query.output, weight)
                continue
            depth += 1
            room = query.stack.reserve((depth + 1) * cython.sizeof(Frame))
            frames = cython.cast(cython.pointer[Frame], room)
            frames[depth] = Frame(target, target.arcs, after, end, weight, flag.feature, value)
        return reach + 2
