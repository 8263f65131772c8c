cimport cython
from libc.stdint cimport int32_t, uint32_t

from .query cimport Buffer, Query

cdef struct Piece:      # of an analysis: a tag's name, or the text between tags
    char* text
    size_t length
    int kind
    bint opens          # whether it starts another of the joined words

@cython.final
cdef class Readings:
    cdef Buffer output, _pieces
    cdef bint _cohorts
    cdef bytes _trie, _names
    cdef int32_t* _nodes
    cdef char* _spelt
    cdef char _reserved[256]
    cdef int raw(self, const char* text, size_t length) except -1 nogil
    cdef int blank(self, char* text, size_t length, bint escaped) except -1 nogil
    cdef int word(self, char* text, size_t length, Query query) except -1 nogil
    cdef int _text(self, char* text, size_t length) except -1 nogil
    cdef Piece* _cut(self, char* text, size_t length) except NULL nogil
    cdef int _add(self, char* text, size_t length, int kind) except -1 nogil
    cdef int _unit_reading(self, Piece* piece) except -1 nogil
    cdef int _cohort_reading(self, Piece* pieces) except -1 nogil
