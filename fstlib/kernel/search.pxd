cimport cython
from libc.stdint cimport int32_t

from .layout cimport Arc, Flag, State
from .query cimport Query, Table

cdef class Search(Table):
    cdef State* states
    cdef Arc* arcs
    cdef Flag* flags
    cdef size_t state_count, arc_count, flag_count, feature_count, max_steps
    @cython.final
    cdef Arc* checked(self, size_t index) except NULL nogil
    @cython.final
    cdef bint obey(self, Flag flag, int32_t* features) noexcept nogil
    @cython.final
    cdef bint _repeats(
        self, void* frames, void* top, State* target, int32_t* features, Flag flag, int32_t value
    ) noexcept nogil
    @cython.final
    cdef size_t _find(self, State* state, size_t symbol) noexcept nogil
    cdef Py_ssize_t walk(self, Query query) except -1 nogil
