cimport cython
from libc.stdint cimport uint16_t, uint32_t

from .layout cimport APART, MARGIN

cdef struct Word:
    uint32_t end
    uint32_t traits     # of its characters after the first
    uint32_t lowered    # where its symbols stand again, with the first in lower case

cdef struct Result:
    double weight
    char* text
    size_t start
    uint32_t length
    uint32_t spelling

@cython.final
cdef class Buffer:
    cdef char* data
    cdef size_t size, capacity
    cdef char _apart[APART]
    cdef int grow(self, size_t needed) except -1 nogil

    cdef inline char* reserve(self, size_t extra) except NULL nogil:
        """Make room for `extra` more bytes, and return where they start."""
        if self.size + extra + MARGIN > self.capacity:
            self.grow(self.size + extra + MARGIN)
        return self.data + self.size

cdef char* array(object owner, size_t size) except NULL

@cython.final
cdef class Sheet:
    cdef uint32_t* characters
    cdef uint32_t* offsets
    cdef uint32_t* steps
    cdef uint16_t* symbols
    cdef char* encoded
    cdef Word* words
    cdef size_t count, headroom
    cdef bint prepared
    cdef list _arrays
    cdef char _apart[APART]

@cython.final
cdef class Query:
    cdef Py_ssize_t length
    cdef int traits
    cdef bint guessed, best_only
    cdef double bound, slack
    cdef uint32_t spelling
    cdef uint32_t* characters
    cdef uint32_t* offsets
    cdef uint16_t* symbols
    cdef char* encoded
    cdef uint32_t* prepared
    cdef uint32_t* lowered
    cdef Sheet sheet
    cdef uint32_t* typed
    cdef char* output
    cdef size_t count, max_results, max_bytes
    cdef Result* results
    cdef Buffer texts, stack, features, _results
    cdef list _arrays
    cdef char _apart[APART]
    cdef int add(self, size_t copied, char* text, size_t length, double weight) except -1 nogil
    cdef void sort(self) noexcept nogil
    cdef int too_long(self) except -1 nogil

cdef class Table:
    cdef object _container
    cdef list _sections
    cdef char* strings
    cdef size_t string_bytes
    cdef char* section(self, str name, size_t record, size_t* count) except NULL
    cdef int damaged(self) except -1 nogil
    cdef Py_ssize_t walk(self, Query query) except -1 nogil
    cdef bint prepare(self, uint16_t* symbols, size_t size, uint32_t* steps) noexcept nogil
    cdef int finish(self, Query query, uint32_t* steps) except -1 nogil
