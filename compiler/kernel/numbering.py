"""Two hash tables with open addressing, which are several times quicker than C++'s own."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.memoryview import PyMemoryView_GET_BUFFER
from cython.cimports.libcpp.vector import vector
from cython.cimports.morphc.kernel.numbering import UNSEEN

_MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


class TooManyStates(Exception):
    pass


def numbered(keys: Any) -> tuple[Any, Any]:
    """A number for each of an array's keys, and the key of each number. Key 0 has number 0."""
    given = np.ascontiguousarray(keys, np.int64).data
    result = np.empty(len(keys), np.int32)
    values = cython.cast(cython.p_ulonglong, PyMemoryView_GET_BUFFER(given).buf)
    written = result.data
    numbers = cython.cast(cython.p_int, PyMemoryView_GET_BUFFER(written).buf)
    table: Keys = Keys()
    table.slot(0)[0] = 0
    distinct: vector[cython.ulonglong] = [0]
    i: cython.Py_ssize_t
    for i in range(len(given)):
        slot = table.slot(values[i])
        if slot[0] == UNSEEN:
            slot[0] = distinct.size()
            distinct.push_back(values[i])
        numbers[i] = slot[0]
    return result, np.array(distinct, np.int64)


class Keys:
    """An integer for each 64-bit key, which is UNSEEN until it is set."""

    def __cinit__(self) -> None:
        self._shift = 64 - 6
        self._keys.resize(64, 0)
        self._values.resize(64, UNSEEN)

    def slot(self, key: cython.ulonglong) -> cython.p_int:
        """It stays in place until the next call."""
        mask: cython.size_t = self._keys.size() - 1
        at: cython.size_t = (key + 1) * _MIXER >> self._shift
        while self._keys[at] != key + 1:
            if not self._keys[at]:
                if 2 * self._count > mask:
                    self._grow()
                    return self.slot(key)
                self._keys[at] = key + 1
                self._count += 1
                break
            at = at + 1 & mask
        return cython.address(self._values[at])

    def _grow(self) -> cython.int:
        keys: vector[cython.ulonglong] = vector[cython.ulonglong](4 * self._keys.size(), 0)
        values: vector[cython.int] = vector[cython.int](keys.size(), UNSEEN)
        keys.swap(self._keys)
        values.swap(self._values)
        self._shift -= 2
        self._count = 0
        for i in range(keys.size()):
            if keys[i]:
                self.slot(keys[i] - 1)[0] = values[i]
        return 0


class Rows:
    """Numbers rows of integers. Row n is `items` from `starts[n]` up to `starts[n + 1]`."""

    def __cinit__(self) -> None:
        self.clear()

    def clear(self) -> cython.int:
        self.count = 0
        self.items.clear()
        self.starts.assign(1, 0)
        self._slots.assign(64, 0)  # each is half a hash, and then a number plus 1
        return 0

    def number(self, row: cython.p_int, size: cython.size_t) -> cython.int:
        """A new row gets `count`. It must not lie in `items`."""
        mixed: cython.ulonglong = size
        i: cython.size_t
        for i in range(size):
            mixed = (mixed << 5 | mixed >> 59) + cython.cast(cython.uint, row[i]) * _MIXER
        mixed = (mixed ^ mixed >> 32) * _MIXER >> 32
        mask: cython.size_t = self._slots.size() - 1
        at: cython.size_t = mixed & mask
        while self._slots[at]:
            number: cython.int = cython.cast(cython.int, self._slots[at]) - 1
            if (
                self._slots[at] >> 32 == mixed
                and self.starts[number + 1] - self.starts[number] == size
                and _equal(self.items.data() + self.starts[number], row, size)
            ):
                return number
            at = at + 1 & mask
        self.count += 1
        self._slots[at] = mixed << 32 | self.count
        self.items.insert(self.items.end(), row, row + size)
        self.starts.push_back(self.items.size())
        if 2 * cython.cast(cython.size_t, self.count) > mask:
            self._grow()
        return self.count - 1

    def _grow(self) -> cython.int:
        slots: vector[cython.ulonglong] = vector[cython.ulonglong](4 * self._slots.size(), 0)
        slots.swap(self._slots)
        mask: cython.size_t = self._slots.size() - 1
        for slot in slots:
            at: cython.size_t = slot >> 32 & mask
            while slot and self._slots[at]:
                at = at + 1 & mask
            self._slots[at] |= slot
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _equal(one: cython.p_int, other: cython.p_int, size: cython.size_t) -> cython.bint:
    difference: cython.int = 0
    for i in range(size):
        difference |= one[i] ^ other[i]
    return not difference
