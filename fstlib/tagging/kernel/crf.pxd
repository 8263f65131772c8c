from libc.stdint cimport uint32_t

from .clues cimport Clues
from .lexicon cimport Chooser, Kind, Option, Word
from .trellis cimport Trellis
from .weights cimport Weights

cdef enum:
    MARGIN = 6      # how far under its word's best an option may score without context
    BEAM = 5        # and how far under the best a path may fall

cdef struct Sums:   # the totals of some columns over one set of rows
    unsigned long long filled
    uint32_t columns[64]
    float totals[64]

cdef class Field(Chooser):
    cdef Clues clues
    cdef Weights weights
    cpdef prepare(self, Word word)
    cpdef narrow(self, Word word)
    cdef bint fill(self, Trellis trellis, list words, list columns) except -1
    cdef float score_alone(self, Word word, uint32_t* rows) except? -1
    cdef float shared(self, uint32_t* rows, int count, Kind kind, int parts, Sums* sums) noexcept
    cdef int join(self, Trellis trellis, int first, int start, list befores, list column, float beam, bint keeps_right) except -1
