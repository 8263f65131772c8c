cimport cython
from libc.stdint cimport uint16_t, uint32_t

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
    cdef inline char* reserve(self, size_t extra) except NULL nogil
    cdef int grow(self, size_t needed) except -1 nogil

@cython.final
cdef class Query:
    cdef Py_ssize_t length
    cdef int traits
    cdef bint guessed
    cdef uint32_t spelling
    cdef uint32_t* characters
    cdef uint32_t* typed
    cdef uint32_t* offsets
    cdef uint32_t* steps
    cdef uint16_t* symbols
    cdef char* encoded
    cdef char* output
    cdef size_t count, max_results, max_bytes
    cdef Result* results
    cdef Buffer texts, stack, features, _results
    cdef list _arrays
    cdef char* array(self, size_t size) except NULL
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
