cimport cython

from .query cimport Query
from .speller cimport Speller

@cython.final
cdef class Lemmatizer:
    cdef Speller speller
    cdef Speller _keys
    cdef object _facts
    cdef list _tags
    cdef double _margin
    cdef object lemma(self, Query query)
    cdef object key(self, Query query)
    cdef size_t _lemma_size(self, char* text, size_t size) except? 0
    cdef int _choose(self, Query query) except -1
    cdef bint _cut_to_lemma(self, Query query) except -1
    cdef bint _is_tag(self, char* text, size_t size) except -1
