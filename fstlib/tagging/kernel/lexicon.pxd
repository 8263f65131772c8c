cimport cython
from libc.stdint cimport uint32_t

from .token cimport Reading
from .trellis cimport Trellis

cdef enum:
    MAX_PARTS = 8
    KIND_ROWS = 3
    OPTION_ROWS = 9
    WORD_ROWS = 16
    NEAR_ROWS = 15

@cython.final
cdef class Kind:
    cdef readonly object shape
    cdef readonly int label
    cdef readonly str upos, xpos, feats
    cdef readonly float share
    cdef readonly bint usual
    cdef bint guessed, verb
    cdef uint32_t tag_key, ending, last_tag, outline, first_derivation
    cdef unsigned long long inflection
    # For the CRF
    cdef int part_count, context_parts, row_count
    cdef uint32_t parts[MAX_PARTS]
    cdef uint32_t rows[KIND_ROWS]

    cdef inline bint inflects_like(self, Kind other) noexcept:
        """Whether the last group of one has all the tags of the other's."""
        cdef unsigned long long both = self.inflection & other.inflection
        return both == self.inflection or both == other.inflection

@cython.final
cdef class Option:
    cdef readonly Kind kind
    cdef readonly object analysis
    cdef readonly str lemma
    cdef readonly float weight, cost
    cdef public float score
    cdef bint usual
    cdef Reading reading
    cdef frozenset names
    cdef tuple changes
    # For the CRF
    cdef uint32_t rows[OPTION_ROWS]
    cdef uint32_t next_row

    cdef inline int link_rows(self, uint32_t* rows) noexcept:
        """Write the clues that it gives the next word, and return their number."""
        cdef int i
        for i in range(self.kind.row_count):
            rows[i] = self.kind.rows[i]
        rows[self.kind.row_count] = self.next_row
        return self.kind.row_count + 1

@cython.final
cdef class Word:
    cdef readonly str form, plain, lower
    cdef public list options
    cdef readonly list analyses
    cdef bint recurs
    # For the CRF
    cdef uint32_t key, shape, readings, first, lemma
    cdef bint verb
    cdef uint32_t near[NEAR_ROWS]
    cdef uint32_t rows[WORD_ROWS]

cdef class Chooser:
    cdef Trellis _spare
    cpdef prepare(self, Word word)
    cpdef narrow(self, Word word)
    cdef bint fill(self, Trellis trellis, list words, list columns) except -1
    cdef list choose(self, list words, list columns, list shares)

@cython.final
cdef class Lexicon:
    cdef object _analyze, _guess, _facts, _inventory
    cdef dict _words, _shapes, _guessed_shapes, _frequent
    cdef str _tag_starts
    cdef Chooser _chooser
    cdef bint _narrows
    cdef Py_ssize_t _capacity
    cpdef Word word(self, str form)
    cdef int _forget(self) except -1
    cdef Word _new_word(self, str form)
    cpdef list analyses(self, str plain)
    cpdef tuple split(self, analysis)
