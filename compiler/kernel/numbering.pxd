cimport cython
from libcpp.vector cimport vector

@cython.final
cdef class Keys:
    cdef vector[unsigned long long] _keys
    cdef vector[int] _values
    cdef size_t _count
    cdef int _shift
    cdef int* slot(self, unsigned long long key) except NULL nogil
    cdef int _grow(self) except -1 nogil

@cython.final
cdef class Rows:
    cdef vector[int] items
    cdef vector[size_t] starts
    cdef vector[unsigned long long] _slots
    cdef int count
    cdef int number(self, int* row, size_t size) except -1 nogil
    cdef int clear(self) except -1 nogil
    cdef int _grow(self) except -1 nogil

cdef enum:
    UNSEEN = -2
