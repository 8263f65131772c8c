cimport cython

from .lexicon cimport Option, Word

@cython.final
cdef class Item:
    cdef tuple choices
    cdef bint careful, optional, repeated, edge

@cython.final
cdef class Program:
    cdef list _rules
    cdef object _names_of
    cdef dict _by_names
    cdef frozenset _names(self, Word word, Option option)
    cdef tuple _changes(self, Word word, Option option)
    cdef int constrain(self, list words, list columns) except -1
    cdef int change(self, list words, list columns, list chosen) except -1
