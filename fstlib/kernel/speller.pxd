cimport cython
from libc.stdint cimport uint32_t

from .layout cimport Character
from .query cimport Buffer, Query, Sheet, Table

@cython.final
cdef class Speller:
    cdef Table _known, _guesser
    cdef Character* _characters
    cdef size_t _count
    cdef Py_ssize_t max_length
    cdef int _heeded
    cdef Buffer _capitals
    cdef inline Character _describe(self, uint32_t code) noexcept nogil
    cdef void read(self, Sheet sheet, int kind, void* data, size_t size, uint32_t stop) noexcept nogil
    cdef void prepare(self, Sheet sheet) noexcept nogil
    cdef void select(self, Query query, Sheet sheet, size_t index) noexcept nogil
    cdef void _trim(self, Query query) noexcept nogil
    cdef int answer(self, Query query) except -1 nogil
    cdef int answer_in_any_case(self, Query query) except -1 nogil
    cdef bint lower(self, Query query) noexcept nogil
    cdef int _try_as_name(self, Query query, Table table) except -1 nogil
    cdef bint _is_normal(self, Query query) noexcept nogil
    cdef int _normalise(self, Query query) except -1
    cdef int _try_spellings(self, Query query, Table table) except -1 nogil
    cdef inline void _respell(self, Query query, Py_ssize_t end) noexcept nogil
    cdef inline void _fold(self, Query query, int trait, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef void _restore(self, Query query) noexcept nogil
    cdef int _try_cases(self, Query query, Table table) except -1 nogil
    cdef int _try_mixed_cases(self, Query query, Table table) except -1 nogil
