"""What both strategies share: the word being looked up, its results, and access to the tables."""

from __future__ import annotations

import cython
from cython.cimports.cpython.memoryview import PyMemoryView_GET_BUFFER
from cython.cimports.fstlib.kernel.inline import append
from cython.cimports.fstlib.kernel.layout import MARGIN
from cython.cimports.fstlib.kernel.query import Result
from cython.cimports.libc.stdlib import free, qsort, realloc
from cython.cimports.libc.string import memcmp

from .. import limits
from ..container import Container
from ..errors import LimitError


class Buffer:
    """Bytes that grow, with a margin after whatever is reserved."""

    def __dealloc__(self) -> None:
        free(self.data)

    def reserve(self, extra: cython.size_t) -> cython.p_char:
        """Make room for `extra` more bytes, and return where they start."""
        if self.size + extra + MARGIN > self.capacity:
            self.grow(self.size + extra + MARGIN)
        return self.data + self.size

    def grow(self, needed: cython.size_t) -> cython.int:
        data = cython.cast(cython.p_char, realloc(self.data, 2 * needed))
        if not data:
            raise MemoryError
        self.data: cython.p_char = data
        self.capacity: cython.size_t = 2 * needed
        return 0


class Query:
    """One thread's working memory.

    The word is `length` long, and is held as `characters`, as `symbols` followed by END, and as
    the UTF-8 text `encoded`, in which character i starts at `offsets[i]`.
    """

    def __init__(self) -> None:
        room = limits.MAX_WORD_LENGTH + 4
        self.max_results = limits.MAX_RESULTS
        self.max_bytes = limits.MAX_RESULT_BYTES
        self._arrays: list[Buffer] = []
        self.characters = cython.cast(cython.p_uint, self.array(4 * room))
        self.typed = cython.cast(cython.p_uint, self.array(4 * room))
        self.offsets = cython.cast(cython.p_uint, self.array(4 * room))
        self.steps = cython.cast(cython.p_uint, self.array(4 * room))
        self.symbols = cython.cast(cython.p_ushort, self.array(2 * room))
        self.encoded = self.array(4 * room)
        self.output = self.array(self.max_bytes)
        self.texts, self.stack, self.features = Buffer(), Buffer(), Buffer()
        self._results = Buffer()
        self.count = self.spelling = 0

    def array(self, size: cython.size_t) -> cython.p_char:
        buffer = Buffer()
        self._arrays.append(buffer)
        return buffer.reserve(size + 2 * MARGIN) + 2 * MARGIN

    def add(
        self,
        copied: cython.size_t,
        text: cython.p_char,
        length: cython.size_t,
        weight: cython.double,
    ) -> cython.int:
        """Record a result: the first `copied` bytes of the word, and then `text`."""
        if self.count == self.max_results:
            with cython.gil:
                raise LimitError(
                    f"this lookup has more than {self.max_results:,} results, the limit MAX_RESULTS"
                )
        if not self.count:
            self.texts.size = 0
        self._results.reserve((self.count + 1) * cython.sizeof(Result))
        self.results = cython.cast(cython.pointer[Result], self._results.data)
        result = self.results + self.count
        result.start = self.texts.size
        result.length = copied + length
        result.weight = weight
        result.spelling = self.spelling
        append(append(self.texts.reserve(copied + length), self.encoded, copied), text, length)
        self.texts.size += copied + length
        self.count += 1
        return 0

    def sort(self) -> cython.void:
        """Keep the best of equal results, and put them in their order."""
        results = self.results
        for i in range(self.count):
            results[i].text = self.texts.data + results[i].start
        if self.count > 24:
            qsort(results, self.count, cython.sizeof(Result), _by_text)
            kept: cython.size_t = 1
            for i in range(1, self.count):
                if _compare_texts(results + i, results + kept - 1):
                    results[kept] = results[i]
                    kept += 1
            self.count = kept
            qsort(results, kept, cython.sizeof(Result), _by_rank)
        elif self.count > 1:
            self.count = _sort_few(results, self.count)

    def too_long(self) -> cython.int:
        with cython.gil:
            raise LimitError(
                f"a result is longer than {self.max_bytes:,} bytes, the limit MAX_RESULT_BYTES"
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _compare_texts(a: cython.pointer[Result], b: cython.pointer[Result]) -> cython.int:
    if a.length != b.length:
        return -1 if a.length < b.length else 1
    return memcmp(a.text, b.text, a.length)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _by_rank(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    """The cheaper comes first, then the one nearer to the typed spelling, then the shorter."""
    a = cython.cast(cython.pointer[Result], left)
    b = cython.cast(cython.pointer[Result], right)
    if a.weight != b.weight:
        return -1 if a.weight < b.weight else 1
    if a.spelling != b.spelling:
        return -1 if a.spelling < b.spelling else 1
    return _compare_texts(a, b)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _by_text(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    a = cython.cast(cython.pointer[Result], left)
    b = cython.cast(cython.pointer[Result], right)
    return _compare_texts(a, b) or _by_rank(a, b)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sort_few(results: cython.pointer[Result], count: cython.size_t) -> cython.size_t:
    """An insertion sort, which for a word's few results is much quicker than qsort."""
    j: cython.size_t
    for i in range(1, count):
        result = results[i]
        j = i
        while j and _by_rank(cython.address(result), results + j - 1) < 0:
            results[j] = results[j - 1]
            j -= 1
        results[j] = result
    kept: cython.size_t = 1
    for i in range(1, count):
        j = 0
        while j < kept and _compare_texts(results + i, results + j):
            j += 1
        if j == kept:
            results[kept] = results[i]
            kept += 1
    return kept


class Table:
    """The lookup tables of one transducer in one direction."""

    def __init__(self, container: Container, name: str) -> None:
        self._container = container
        self._sections: list[memoryview] = []
        size: cython.size_t = 0
        self.strings = self.section(f"{name}.strings", 1, cython.address(size)) + MARGIN
        if size < 2 * MARGIN:
            self.damaged()
        self.string_bytes = size - 2 * MARGIN

    def section(self, name: str, record: cython.size_t, count: cython.p_size_t) -> cython.p_char:
        """The records of a section, and their number. They last as long as this table."""
        view = self._container[name]
        self._sections.append(view)
        count[0] = len(view) // record
        return cython.cast(cython.p_char, PyMemoryView_GET_BUFFER(view).buf)

    def damaged(self) -> cython.int:
        with cython.gil:
            raise self._container.damaged("a lookup table points outside itself")

    def walk(self, query: Query) -> cython.Py_ssize_t:
        """Add the results for the query's word. Returns the last position that was looked at."""
        raise NotImplementedError
