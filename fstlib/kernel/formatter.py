"""Answering a block of lines as flookup does, a sheet of words at a time and without the GIL."""

import cython
from cython.cimports.cpython.buffer import PyBUF_READ
from cython.cimports.cpython.memoryview import PyMemoryView_FromMemory
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from cython.cimports.fstlib.kernel.inline import append, character_at, encode
from cython.cimports.fstlib.kernel.layout import APART
from cython.cimports.fstlib.kernel.query import Buffer, Query, Sheet, array
from cython.cimports.fstlib.kernel.speller import Speller
from cython.cimports.libc.string import memcpy

_SHEET_SIZE = cython.declare(cython.Py_ssize_t, 4096)
_OUTPUT_BYTES = cython.declare(cython.size_t, 1 << 21)
_LINE_FEED = cython.declare(cython.uint, 10)


@cython.final
@cython.cclass
class Formatter:
    """Works for one thread. `lines` counts those answered since `begin`."""

    lines = cython.declare(cython.Py_ssize_t, visibility="readonly")
    _speller: Speller
    _query: Query
    _sheet: Sheet
    _output: Buffer
    _arrays: list[Buffer]
    _echo: cython.p_char
    _block: object
    _position: cython.Py_ssize_t
    _overlong: cython.bint
    _apart: cython.char[APART]

    def __init__(self, speller: Speller) -> None:
        self._speller, self._query, self._sheet = speller, Query(), Sheet(_SHEET_SIZE)
        self._arrays = []
        self._echo = array(self._arrays, 4 * _SHEET_SIZE)
        self._output = Buffer()
        self._output.reserve(_OUTPUT_BYTES)

    def begin(self, block: str, inside_line: bool) -> None:
        """Take a block of `Blocks`. With `inside_line`, it starts with the rest of a long line."""
        self._block = block
        self._overlong = inside_line
        self._position = self.lines = 0

    def advance(self) -> bool:
        """Answer lines until the output is full. Returns whether the block has more."""
        kind: cython.int = PyUnicode_KIND(self._block)
        data = cython.cast(cython.p_char, PyUnicode_DATA(self._block))
        size = PyUnicode_GET_LENGTH(self._block)
        self._output.size = 0
        with cython.nogil:
            while self._position < size and self._output.size < _OUTPUT_BYTES:
                rest: cython.p_char = data + kind * self._position
                if self._overlong:
                    self._pass_through(kind, rest, size - self._position)
                else:
                    self._answer_sheet(kind, rest, min(size - self._position, _SHEET_SIZE))
        return bool(self._position < size)

    def output(self) -> memoryview:
        """The whole answers of the last `advance`, even if it failed. The next one reuses them."""
        return PyMemoryView_FromMemory(self._output.data, self._output.size, PyBUF_READ)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _answer_sheet(
        self, kind: cython.int, data: cython.p_void, size: cython.Py_ssize_t
    ) -> cython.int:
        while size and character_at(kind, data, size - 1) != _LINE_FEED:
            size -= 1
        self._overlong = not size
        if self._overlong:
            return 0
        self._speller.read(self._sheet, kind, data, size - 1, _LINE_FEED)
        self._speller.prepare(self._sheet)
        start = self._position
        for index in range(self._sheet.count):
            self._speller.select(self._query, self._sheet, index)
            self._answer(self._query)
            self._position = start + self._sheet.words[index].end + 1
            self.lines += 1
            if self._output.size >= _OUTPUT_BYTES:
                break
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _answer(self, query: Query) -> cython.int:
        echo: cython.size_t = query.offsets[query.length] - query.offsets[0] + 1
        append(self._echo, query.encoded + query.offsets[0], echo - 1)
        self._speller.answer(query)
        start = self._output.reserve((query.count + 1) * (echo + 4) + query.texts.size)
        at = start
        for i in range(query.count):
            at = append(at, self._echo, echo)
            at[-1] = b"\t"
            at = append(at, query.results[i].text, query.results[i].length)
            at[0] = b"\n"
            at += 1
        if not query.count:
            at = append(at, self._echo, echo) + 3
            memcpy(at - 4, cython.cast(cython.p_char, b"\t+?\n"), 4)
        at[0] = b"\n"
        self._output.size += at + 1 - start
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _pass_through(
        self, kind: cython.int, data: cython.p_void, size: cython.Py_ssize_t
    ) -> cython.int:
        """Echo a line that is too long to be a word, and call it unknown where it ends."""
        for i in range(size):
            code = character_at(kind, data, i)
            self._position += 1
            at = self._output.reserve(5)
            if code == _LINE_FEED:
                memcpy(at, cython.cast(cython.p_char, b"\t+?\n\n"), 5)
                self._output.size += 5
                self._overlong = False
                self.lines += 1
                break
            self._output.size += encode(at, code) - at
        return 0
