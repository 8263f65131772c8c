cimport cython

from .query cimport Buffer, Query
from .speller cimport Speller

@cython.final
cdef class Lemmatizer:
    cdef Speller speller
    cdef Speller _keys
    cdef object _facts
    cdef Buffer _tags
    cdef double slack, _margin
    cdef object lemma(self, Query query)
    cdef object key(self, Query query, object word)
    cdef unsigned int _add_state(self) except? 0
    cdef int _add_tag(self, bytes tag) except -1
    cdef inline size_t _lemma_size(self, char* text, size_t size) noexcept
    cdef int _choose(self, Query query) except -1
    cdef bint _cut_to_lemma(self, Query query) except -1
