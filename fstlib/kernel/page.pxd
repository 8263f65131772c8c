cimport cython
from libc.stdint cimport uint32_t

from .query cimport Buffer

cdef struct Row:            # a pair, or the start of one. Offsets count from the page's first byte
    uint32_t analysis, analysis_size
    uint32_t form, form_size
    double weight

cdef struct Run:
    unsigned long long key
    uint32_t first, count   # its rows
    uint32_t analysis_size, form_size
    double weight           # these three describe the start that the rows share

@cython.final
cdef class Page:
    cdef Buffer lines, _rows, _runs
    cdef size_t count, turns
    cdef bint _form_first
    cdef Row* row(self, size_t index) noexcept nogil
    cdef void turn(self) noexcept nogil
    cdef int add(
        self, char* analysis, size_t analysis_size, char* form, size_t form_size, double weight
    ) except -1 nogil
    cdef inline Row* _new_row(self, size_t analysis_size, size_t form_size, double weight) except NULL nogil
    cdef inline Run* _slot(self, unsigned long long key) noexcept nogil
    cdef int remember(self, Run run) except -1 nogil
    cdef int repeat(
        self, unsigned long long key, char* analysis, size_t analysis_size, char* form, size_t form_size, double weight
    ) except -1 nogil
