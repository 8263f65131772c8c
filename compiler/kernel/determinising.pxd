cimport cython
from libcpp.vector cimport vector

from .acceptor cimport Acceptor, Arc
from .numbering cimport Rows

@cython.final
cdef class Determiniser:
    cdef Acceptor result, _given
    cdef Rows _subsets
    cdef size_t _limit
    cdef vector[char] _kinds
    cdef vector[int] _alone, _stamps, _pending, _row
    cdef vector[Arc] _moves
    cdef int _stamp
    cdef int run(self, int start) except -1 nogil
    cdef int _classify(self) except -1 nogil
    cdef int _subset(self, Arc* moves, size_t count) except -1 nogil
