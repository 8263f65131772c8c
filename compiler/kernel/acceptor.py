"""An automaton over positive labels, in which 0 is nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.memoryview import PyMemoryView_GET_BUFFER
from cython.cimports.morphc.kernel.acceptor import Arc


class Acceptor:
    """State s has the `arcs` from `first[s]` up to `first[s + 1]`.

    What `acceptors` gives out is deterministic and minimal, starts at state 0, has its arcs sorted
    by label, and never changes. Its states are numbered so that equal languages have equal arrays.
    """

    def __cinit__(self) -> None:
        self.first.push_back(0)

    @staticmethod
    def of(first: Any, labels: Any, targets: Any, final: Any) -> Acceptor:
        result: Acceptor = Acceptor()
        arcs = np.asarray(labels, np.int64) << 32 | targets
        views = [
            np.ascontiguousarray(array, kind).data
            for array, kind in ((first, np.int32), (arcs, np.int64), (final, np.bool_))
        ]
        starts = cython.cast(cython.p_int, PyMemoryView_GET_BUFFER(views[0]).buf)
        result.first.assign(starts, starts + len(first))
        packed = cython.cast(cython.pointer[Arc], PyMemoryView_GET_BUFFER(views[1]).buf)
        result.arcs.assign(packed, packed + len(arcs))
        ends = cython.cast(cython.p_char, PyMemoryView_GET_BUFFER(views[2]).buf)
        result.final.assign(ends, ends + len(final))
        return result

    def arrays(self) -> tuple[Any, Any, Any, Any]:
        """The source, label and target of each arc, and whether each state is final."""
        first = cython.cast(cython.p_char, self.first.data())[: 4 * self.first.size()]
        arcs = cython.cast(cython.p_char, self.arcs.data())[: 8 * self.arcs.size()]
        halves = np.frombuffer(arcs, np.int32)
        starts = np.frombuffer(first, np.int32)
        return (
            np.arange(len(self), dtype=np.int32).repeat(starts[1:] - starts[:-1]),
            halves[1::2].copy(),
            halves[::2].copy(),
            np.frombuffer(self.final.data()[: self.final.size()], np.bool_),
        )

    def __len__(self) -> int:
        return self.final.size()

    @property
    def is_empty(self) -> bool:
        return bool(self.arcs.empty() and not self.final[0])

    @property
    def accepts_empty_string(self) -> bool:
        return bool(self.final[0])

    def refusal(self, labels: Sequence[int]) -> tuple[int, list[int]] | None:
        """Unless it accepts them: how many of these labels it reads, and what it wants next."""
        state: cython.int = 0
        for count, label in enumerate([*labels, 0]):
            if not label and self.final[state]:
                break
            arcs = [self.arcs[i] for i in range(self.first[state], self.first[state + 1])]
            state = next((arc & 0xFFFFFFFF for arc in arcs if arc >> 32 == label), -1)
            if state < 0:
                return count, [arc >> 32 for arc in arcs]
        return None

    def labels(self) -> list[int]:
        return sorted({arc >> 32 for arc in self.arcs})
