cimport cython

from .lexicon cimport Option, Word
from .token cimport Reading
from .weights cimport Weights

@cython.final
cdef class Lemmas:
    cdef Weights _weights
    cdef dict _met
    cdef list _candidates(self, Word word, Option chosen)
    cpdef Reading reading(self, Word word, Option option)
