cimport cython
from libc.stdint cimport uint32_t

from .lexicon cimport Kind, Option, Word
from .weights cimport Weights

cdef enum:
    JOINT_ROWS = 9
    CONTEXT_ROWS = 26

@cython.final
cdef class Clues:
    cdef Weights weights
    cdef object _column
    cdef uint32_t _style
    cdef Word edge
    cdef int _describe(self, Kind kind, list wide, list narrow, list clues) except -1
    cdef int find_own(self, Word word) except -1
    cdef int _find_of_word(self, Word word) except -1
    cdef int _find_of_analysis(self, Word word, Option option) except -1
    cdef void _find_rows(self, uint32_t* keys, int count, uint32_t first, uint32_t* rows) noexcept
    cdef uint32_t casing(self, list words) noexcept
    cdef int find_context(self, list words, Py_ssize_t at, uint32_t casing, uint32_t* rows) except -1

    cdef inline uint32_t _row(self, uint32_t key) noexcept:
        """Before there are weights, a clue's key stands for its row."""
        return key if self.weights is None else self.weights.row(key)
