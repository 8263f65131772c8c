"""A sparse table of numbers, with a row for each key and numbered columns.

The rows are slid into one array so that their cells do not meet (Tarjan and Yao). A cell names
its column, so a number is one probe away, and the numbers of a row share their cache lines. Keys
are 32-bit hashes. A weight is a 16-bit multiple of 1/1024.
"""

from __future__ import annotations

from array import array

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.fstlib.kernel.inline import character_at
from cython.cimports.fstlib.kernel.query import Buffer
from cython.cimports.fstlib.tagging.kernel.weights import NO_COLUMN, UNIT, Cell, Slot, mix
from cython.cimports.libc.string import memcpy, memset

MAX_COLUMNS = NO_COLUMN


def key_of_part(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.uint:
    kind, data = PyUnicode_KIND(text), PyUnicode_DATA(text)
    key: cython.uint = 0
    for i in range(max(start, 0), min(end, len(text))):
        key = mix(key, character_at(kind, data, i))
    return key


def key_of(text: str) -> cython.uint:
    return key_of_part(text, 0, len(text))


def key_of_pair(a: cython.uint, b: cython.uint) -> cython.uint:
    return mix(a, b)


class Weights:
    """`index` holds a key and the start of its row in turn, and `cells` a column and a weight."""

    def __init__(self, index: object, cells: object, columns: int) -> None:
        keys: cython.const[cython.uint][:] = memoryview(index).cast("B").cast("I")  # type: ignore
        stored: cython.const[cython.short][:] = memoryview(cells).cast("B").cast("h")  # type: ignore
        self.size, self.columns = len(stored) // 2, columns
        if not 0 < self.columns <= min(self.size, MAX_COLUMNS):
            raise ValueError("too few cells")
        self._slots, self._cells = Buffer(), Buffer()
        self.cells = cython.cast(
            cython.pointer[Cell], self._cells.reserve(self.size * cython.sizeof(Cell))
        )
        memcpy(self.cells, cython.address(stored[0]), self.size * cython.sizeof(Cell))
        i: cython.size_t
        count: cython.size_t = len(keys) // 2
        self.mask = (2 << int(count).bit_length()) - 1
        size: cython.size_t = (self.mask + 1) * cython.sizeof(Slot)
        self.slots = cython.cast(cython.pointer[Slot], memset(self._slots.reserve(size), 0, size))
        for i in range(count):
            if keys[2 * i + 1] + self.columns > self.size:
                raise ValueError("a row starts outside the cells")
            at: cython.uint = keys[2 * i] & self.mask
            while self.slots[at].row:
                at = at + 1 & self.mask
            self.slots[at].key, self.slots[at].row = keys[2 * i], keys[2 * i + 1]

    def rows(self, least: float) -> dict[int, dict[int, float]]:
        """The weights that are at least this far from zero, by key and column."""
        by_start: dict[int, dict[int, float]] = {}
        i: cython.size_t
        for i in range(self.size):
            cell = self.cells[i]
            if cell.column != NO_COLUMN and abs(cell.weight) >= least * UNIT:
                by_start.setdefault(i - cell.column, {})[cell.column] = cell.weight / float(UNIT)
        return {
            self.slots[i].key: by_start[self.slots[i].row]
            for i in range(self.mask + 1)
            if self.slots[i].row in by_start
        }


def packed(rows: dict[int, dict[int, float]], columns: int) -> tuple[bytes, bytes]:
    """The index and the cells of these rows. The longest go first, each in the first gap."""
    room: cython.size_t = columns + 1
    taken = bytearray(2 * room)  # 1 for a cell, 2 for the start of a row
    index, cells = array("I"), array("h", [-1, 0]) * len(taken)
    start: cython.size_t = 1
    end: cython.size_t = 1
    shape: list[int] = []
    for _, wanted, key in sorted([(-len(row), sorted(row), key) for key, row in rows.items()]):
        if len(wanted) != len(shape):
            start = 1
        elif wanted != shape:  # gaps far behind were too small for its like
            start = max(start, 2001) - 2000
        shape = wanted
        start = _first_gap(taken, array("I", wanted), start)
        end = max(end, start)
        if end + 2 * room > len(taken):
            cells += array("h", [-1, 0]) * len(taken)
            taken += bytes(len(taken))
        taken[start] |= 2
        index.extend((key, start))
        for column, weight in rows[key].items():
            taken[start + column] |= 1
            cells[2 * (start + column)] = cython.cast(cython.short, cython.cast(cython.int, column))
            cells[2 * (start + column) + 1] = max(-0x7FFF, min(0x7FFF, round(weight * UNIT)))
    return index.tobytes(), cells[: 2 * (end + room)].tobytes()


@cython.cfunc
def _first_gap(
    taken: cython.p_uchar, wanted: cython.uint[:], start: cython.size_t
) -> cython.size_t:
    while True:
        if not taken[start] & 2:
            for i in range(wanted.shape[0]):
                if taken[start + wanted[i]] & 1:
                    break
            else:
                return start
        start += 1
