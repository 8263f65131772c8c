# Byte-level steps that every loop needs inlined, which takes a declaration file.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from .layout cimport MARGIN

cdef inline void _copy(char* to, const char* source) noexcept nogil:
    """MARGIN bytes, which may overlap. Unlike memmove, this compiles to four instructions."""
    cdef char held[MARGIN]
    memcpy(held, source, MARGIN)
    memcpy(to, held, MARGIN)

cdef inline char* append(char* to, const char* text, size_t length) noexcept nogil:
    """Copy text and return its end. Up to MARGIN bytes after either end are touched."""
    cdef size_t done = MARGIN
    _copy(to, text)
    while done < length:
        _copy(to + done, text + done)
        done += MARGIN
    return to + length

cdef inline char* prepend(char* to, const char* text, size_t length) noexcept nogil:
    """Copy text so that it ends at `to`. Up to MARGIN bytes before either start are touched."""
    cdef size_t done = MARGIN
    _copy(to - MARGIN, text + length - MARGIN)
    while done < length:
        done += MARGIN
        _copy(to - done, text + length - done)
    return to - length

cdef inline char* encode(char* to, uint32_t code) noexcept nogil:
    """Write a character as UTF-8 and return its end."""
    cdef int wide = code >= 0x80
    if code < 0x800:  # without a branch: in many languages the width is a toss-up
        to[0] = code ^ (-wide & (code ^ (0xC0 | code >> 6)))
        to[1] = 0x80 | code & 0x3F
        return to + 1 + wide
    if code < 0x10000:
        to[0] = 0xE0 | code >> 12
    else:
        to[0] = 0xF0 | code >> 18
        to += 1
        to[0] = 0x80 | code >> 12 & 0x3F
    to[1] = 0x80 | code >> 6 & 0x3F
    to[2] = 0x80 | code & 0x3F
    return to + 3

cdef inline uint32_t character_at(int kind, void* data, Py_ssize_t index) noexcept nogil:
    """A character of a Python string that has `kind` bytes for each."""
    if kind == 1:
        return (<uint8_t*> data)[index]
    if kind == 2:
        return (<uint16_t*> data)[index]
    return (<uint32_t*> data)[index]

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE" (Py_UCS4 code) noexcept nogil

cdef extern from *:
    """
    #ifdef __GNUC__
    #define fstlib_prefetch __builtin_prefetch
    #else
    #define fstlib_prefetch(address)
    #endif
    """
    void prefetch "fstlib_prefetch" (const void* address) noexcept nogil
