cimport cython
from libcpp.vector cimport vector

from .acceptor cimport Acceptor
from .numbering cimport Rows

@cython.final
cdef class Minimiser:
    cdef Acceptor result, _given
    cdef Rows _rows
    cdef vector[int] _classes, _sizes, _entering, _acyclic, _cyclic, _row, _into, _sources
    cdef int run(self) except -1 nogil
    cdef int _order(self) except -1 nogil
    cdef int _find_live(self) except -1 nogil
    cdef int _refine(self) except -1 nogil
    cdef int _signature(self, int state, int head) except -1 nogil
    cdef int _merge(self) except -1 nogil
    cdef int _write(self) except -1 nogil
