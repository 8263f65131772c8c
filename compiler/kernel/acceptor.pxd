cimport cython
from libcpp.vector cimport vector

ctypedef unsigned long long Arc  # the label in the upper half, the target in the lower

cdef inline Arc arc_to(int label, int target) noexcept nogil:
    return <Arc> label << 32 | <unsigned int> target

cdef inline int label_of(Arc arc) noexcept nogil:
    return arc >> 32

cdef inline int target_of(Arc arc) noexcept nogil:
    return <int> arc

@cython.final
cdef class Acceptor:
    cdef vector[int] first
    cdef vector[Arc] arcs
    cdef vector[char] final

    cdef inline int end_state(self, bint is_final) except -1 nogil:
        """The arcs added since the last state make a new one."""
        self.first.push_back(self.arcs.size())
        self.final.push_back(is_final)
        return 0
