cimport cython

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* container)

cdef inline void untrack(object container) noexcept:
    """For what is kept long and is in no cycle. Collecting would take longer than tagging does."""
    PyObject_GC_UnTrack(<void*> container)

@cython.final
cdef class Reading:
    cdef readonly object analysis
    cdef readonly str lemma, upos, xpos, feats
    cdef bytes written, conllu, json

@cython.final
cdef class Token:
    cdef readonly str form
    cdef readonly long long start, end
    cdef readonly bint joined, space_after
    cdef readonly Reading reading, rival

cdef Token new_token(str form, long long start, long long end, bint joined)
