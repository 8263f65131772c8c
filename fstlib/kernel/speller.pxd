cimport cython
from libc.stdint cimport uint32_t

from .layout cimport Character
from .query cimport Query, Table

@cython.final
cdef class Speller:
    cdef Table _known, _guesser
    cdef Character* _characters
    cdef size_t _count
    cdef Py_ssize_t max_length
    cdef int _ignored
    cdef inline Character _describe(self, uint32_t code) noexcept nogil
    cdef Py_ssize_t read(
        self, Query query, int kind, void* data, Py_ssize_t start, Py_ssize_t end, uint32_t stop
    ) noexcept nogil
    cdef void _reread(self, Query query, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef void trim(self, Query query) noexcept nogil
    cdef int answer(self, Query query) except -1 nogil
    cdef int _normalise(self, Query query) except -1
    cdef int _try_spellings(self, Query query, Table table) except -1 nogil
    cdef bint _fold(self, Query query, int trait, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int _try_cases(self, Query query, Table table) except -1 nogil
    cdef int _try_mixed_cases(self, Query query, Table table) except -1 nogil
