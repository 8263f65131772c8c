cdef extern from "Python.h":
    bint is_alphanumeric "Py_UNICODE_ISALNUM" (Py_UCS4 code) noexcept nogil
