"""What both strategies share: the word being looked up, its results, and access to the tables."""

from __future__ import annotations

import cython
from cython.cimports.cpython.memoryview import PyMemoryView_GET_BUFFER
from cython.cimports.fstlib.kernel.inline import append
from cython.cimports.fstlib.kernel.layout import MARGIN
from cython.cimports.fstlib.kernel.query import Result, Word
from cython.cimports.libc.stdlib import free, qsort, realloc
from cython.cimports.libc.string import memcmp

from .. import limits
from ..container import Container
from ..errors import LimitError


class Buffer:
    """Bytes that grow, with a margin after whatever is reserved."""

    def __dealloc__(self) -> None:
        free(self.data)

    def grow(self, needed: cython.size_t) -> cython.int:
        data = cython.cast(cython.p_char, realloc(self.data, 2 * needed))
        if not data:
            raise MemoryError
        self.data: cython.p_char = data
        self.capacity: cython.size_t = 2 * needed
        return 0


def array(owner: object, size: cython.size_t) -> cython.p_char:
    """Bytes with a margin on both sides, which last as long as `owner`."""
    buffer = Buffer()
    cython.cast(list, owner).append(buffer)
    return buffer.reserve(size + 2 * MARGIN) + 2 * MARGIN


class Sheet:
    """Room for `count` words, of `size` characters in all.

    They are held as `characters`, as `symbols` with END after each word, and as the UTF-8 text
    `encoded`, in which character i starts at `offsets[i]`. `steps` is for `Table.prepare`.
    """

    def __init__(self, size: cython.size_t) -> None:
        room = size + 2
        self._arrays: list[Buffer] = []
        self.headroom = 4 * room
        self.characters = cython.cast(cython.p_uint, array(self._arrays, 4 * room))
        self.offsets = cython.cast(cython.p_uint, array(self._arrays, 4 * room))
        self.symbols = cython.cast(cython.p_ushort, array(self._arrays, 2 * 4 * room))
        self.steps = cython.cast(cython.p_uint, array(self._arrays, 4 * 4 * room))
        self.encoded = array(self._arrays, self.headroom + 4 * room)
        self.words = cython.cast(
            cython.pointer[Word], array(self._arrays, cython.sizeof(Word) * room)
        )


class Query:
    """One thread's working memory: a word and its results.

    The word is `length` long, and its arrays point into a `Sheet`: a stream's, or the query's own.
    With `best_only`, a walk may drop a path that costs more than `bound`: the best plus `slack`.
    """

    def __init__(self) -> None:
        self.max_results = limits.MAX_RESULTS
        self.max_bytes = limits.MAX_RESULT_BYTES
        self.sheet = Sheet(limits.MAX_WORD_LENGTH + 1)
        self._arrays: list[Buffer] = []
        self.typed = cython.cast(cython.p_uint, array(self._arrays, 4 * limits.MAX_WORD_LENGTH))
        self.output = array(self._arrays, self.max_bytes)
        self.texts, self.stack, self.features = Buffer(), Buffer(), Buffer()
        self._results = Buffer()
        self.count = self.spelling = 0
        self.bound = float("inf")
        self.characters, self.symbols = self.sheet.characters, self.sheet.symbols
        self.encoded, self.offsets = self.sheet.encoded, self.sheet.offsets
        self.offsets[0] = 0

    def add(
        self,
        copied: cython.size_t,
        text: cython.p_char,
        length: cython.size_t,
        weight: cython.double,
    ) -> cython.int:
        """Record a result: the first `copied` characters of the word, and then `text`."""
        if self.count == self.max_results:
            with cython.gil:
                raise LimitError(
                    f"this lookup has more than {self.max_results:,} results, the limit MAX_RESULTS"
                )
        if not self.count:
            self.texts.size = 0
        room = self._results.reserve((self.count + 1) * cython.sizeof(Result))
        self.results = cython.cast(cython.pointer[Result], room)
        result = self.results + self.count
        result.start = self.texts.size
        word = self.encoded + self.offsets[0]
        copied = self.offsets[copied] - self.offsets[0]
        result.length = copied + length
        result.weight = weight
        result.spelling = self.spelling
        append(append(self.texts.reserve(copied + length), word, copied), text, length)
        self.texts.size += copied + length
        self.count += 1
        if self.best_only:
            self.bound = min(self.bound, weight + (0 if self.guessed else self.slack) + 1e-3)
        return 0

    def sort(self) -> cython.void:
        """Keep the best of equal results, and put them in order. `best_only` keeps just one."""
        results = self.results
        for i in range(self.count):
            results[i].text = self.texts.data + results[i].start
        if self.best_only:
            for i in range(1, self.count):
                if _by_rank(results + i, results) < 0:
                    results[0] = results[i]
            self.count = min(self.count, 1)
        elif self.count > 24:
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

    def prepare(
        self, symbols: cython.p_ushort, size: cython.size_t, steps: cython.p_uint
    ) -> cython.bint:
        """Do the first part of many walks at once, if the strategy can. See `TwoPass`."""
        return False

    def finish(self, query: Query, steps: cython.p_uint) -> cython.int:
        """The rest of a walk, given its part of those steps."""
        raise NotImplementedError
