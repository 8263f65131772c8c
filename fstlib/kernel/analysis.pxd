cimport cython

@cython.no_gc
cdef class Analysis(str):
    cdef double _weight
    cdef bint _guessed
    cdef object _facts

cdef Analysis made(str text, double weight, bint guessed, object facts)
