cimport cython
from libc.stdint cimport int16_t, uint16_t, uint32_t

from ...kernel.query cimport Buffer

cdef struct Slot:
    uint32_t key, row

cdef struct Cell:
    uint16_t column
    int16_t weight

cdef enum:
    UNIT = 1024
    NO_COLUMN = 0xFFFF  # of an empty cell

cdef inline uint32_t mix(uint32_t a, uint32_t b) noexcept nogil:
    """The key of a pair of keys."""
    cdef unsigned long long both = ((<unsigned long long> a << 32 | b) + 1) * 0x9E3779B97F4A7C15ULL
    return ((both ^ both >> 32) * 0xD6E8FEB86659FD93ULL) >> 32

cdef uint32_t key_of_part(str text, Py_ssize_t start, Py_ssize_t end) noexcept
cpdef uint32_t key_of(str text) noexcept
cpdef uint32_t key_of_pair(uint32_t a, uint32_t b) noexcept

@cython.final
cdef class Weights:
    cdef Buffer _slots, _cells
    cdef Slot* slots
    cdef Cell* cells
    cdef uint32_t mask
    cdef readonly size_t size, columns

    cdef inline uint32_t row(self, uint32_t key) noexcept nogil:
        """Where the row of a key starts. Row 0 is empty, and stands for every unknown key."""
        cdef uint32_t at = key & self.mask
        while self.slots[at].row and self.slots[at].key != key:
            at = at + 1 & self.mask
        return self.slots[at].row

    cdef inline float total(self, uint32_t* rows, int count, uint32_t column) noexcept nogil:
        """Of one column in these rows."""
        cdef Cell* cells = self.cells + column
        cdef int i, units = 0
        for i in range(count):
            units += cells[rows[i]].weight * (cells[rows[i]].column == column)
        return units * <float> (1.0 / UNIT)

    cdef inline float at(self, uint32_t row, uint32_t column) noexcept nogil:
        return self.total(&row, 1, column)
