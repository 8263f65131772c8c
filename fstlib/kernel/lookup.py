"""Handing results over: to Python as lists, and to a stream as the lines that flookup prints."""

from __future__ import annotations

import cython
from cython.cimports.cpython.buffer import PyBUF_READ
from cython.cimports.cpython.memoryview import PyMemoryView_FromMemory
from cython.cimports.cpython.unicode import (
    PyUnicode_Check,
    PyUnicode_DATA,
    PyUnicode_DecodeUTF8,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from cython.cimports.fstlib.kernel.analysis import made
from cython.cimports.fstlib.kernel.inline import append, character_at, encode
from cython.cimports.fstlib.kernel.layout import NO_STOP, SPACE
from cython.cimports.fstlib.kernel.query import Buffer, Query
from cython.cimports.fstlib.kernel.speller import Speller
from cython.cimports.libc.string import memcpy

from ..limits import check_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts import Facts
    from .analysis import Analysis

_OUTPUT_BYTES = cython.declare(cython.size_t, 1 << 21)


@cython.cclass
class Lookup:
    """The base of `Morphology`, which holds the methods that are called a word at a time."""

    _analyzer: Speller
    _generator: Speller
    _facts: object
    _spare: Query

    def _speller(self, direction: str, guess: bool, exact: bool) -> Speller:
        raise NotImplementedError

    @property
    def facts(self) -> Facts:
        raise NotImplementedError

    def analyze(
        self, word: object, guess: cython.bint = False, exact: cython.bint = False
    ) -> list[Analysis]:
        """The analyses of a word, likeliest first. An unknown word has none.

        With `guess`, an unknown word gets the guesser's analyses. With `exact`, capitals, curly
        apostrophes and space round the word are taken as they are.
        """
        if self._facts is None:
            self._facts = self.facts
        if guess or exact:
            return self._results(self._speller("analyze", guess, exact), word, self._facts)
        if self._analyzer is None:
            self._analyzer = self._speller("analyze", False, False)
        return self._results(self._analyzer, word, self._facts)

    def generate(
        self, analysis: object, guess: cython.bint = False, exact: cython.bint = False
    ) -> list[str]:
        """The forms of an analysis, likeliest first. With `guess`, its lemma may be unknown."""
        if guess or exact:
            return self._results(self._speller("generate", guess, exact), analysis, None)
        if self._generator is None:
            self._generator = self._speller("generate", False, False)
        return self._results(self._generator, analysis, None)

    def _segmented(self, word: str, guess: bool, exact: bool) -> list[str]:
        return self._results(self._speller("segment", guess, exact), word, None)

    @cython.cfunc
    @cython.final
    def _results(self, speller: Speller, word: object, facts: object) -> list:  # type: ignore[type-arg]
        """A list of analyses if `facts` are given, and else of plain strings."""
        if not PyUnicode_Check(word):
            raise TypeError(f"expected a str, not {type(word).__name__}")
        size = PyUnicode_GET_LENGTH(word)
        if size > speller.max_length:
            check_length(str(word))
        # Taken for the length of the call, in case another thread gets in while a list is made.
        query: Query = self._spare if self._spare is not None else Query()
        self._spare = None
        speller.read(query, PyUnicode_KIND(word), PyUnicode_DATA(word), 0, size, NO_STOP)
        if query.traits & SPACE:
            speller.trim(query)
        speller.answer(query)
        results = [None] * query.count
        for i in range(query.count):
            result = query.results + i
            text = PyUnicode_DecodeUTF8(result.text, result.length, "replace")
            results[i] = text if facts is None else made(text, result.weight, query.guessed, facts)
        self._spare = query
        return results


@cython.final
@cython.cclass
class Formatter:
    """Answers blocks of lines for one thread. `lines` counts those answered since `begin`."""

    lines = cython.declare(cython.Py_ssize_t, visibility="readonly")
    _speller: Speller
    _query: Query
    _output: Buffer
    _echo: cython.p_char
    _block: object
    _position: cython.Py_ssize_t
    _overlong: cython.bint

    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        self._query = Query()
        self._echo = self._query.array(4 * speller.max_length + 1)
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
        data = PyUnicode_DATA(self._block)
        size = PyUnicode_GET_LENGTH(self._block)
        self._output.size = 0
        with cython.nogil:
            while self._position < size and self._output.size < _OUTPUT_BYTES:
                if self._overlong:
                    self._pass_through(kind, data, size)
                    continue
                end = self._speller.read(self._query, kind, data, self._position, size, b"\n")
                self._overlong = self._query.length > self._speller.max_length
                if not self._overlong:
                    self._answer(self._query)
                    self._position = end + 1
                    self.lines += 1
        return bool(self._position < size)

    def output(self) -> memoryview:
        """The whole answers of the last `advance`, even if it failed. The next one reuses them."""
        return PyMemoryView_FromMemory(self._output.data, self._output.size, PyBUF_READ)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _answer(self, query: Query) -> cython.int:
        if query.traits & SPACE:
            self._speller.trim(query)
        echo: cython.size_t = query.offsets[query.length] + 1
        append(self._echo, query.encoded, echo - 1)[0] = b"\t"
        self._speller.answer(query)
        if not query.count:
            at = append(self._output.reserve(echo + 4), self._echo, echo)
            memcpy(at, cython.cast(cython.p_char, b"+?\n\n"), 4)
            self._output.size += echo + 4
            return 0
        start = self._output.reserve(query.count * (echo + 1) + query.texts.size + 1)
        at = start
        for i in range(query.count):
            at = append(at, self._echo, echo)
            at = append(at, query.results[i].text, query.results[i].length)
            at[0] = b"\n"
            at += 1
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
        while self._overlong and self._position < size:
            code = character_at(kind, data, self._position)
            self._position += 1
            at = self._output.reserve(5)
            if code == 10:
                memcpy(at, cython.cast(cython.p_char, b"\t+?\n\n"), 5)
                self._output.size += 5
                self._overlong = False
                self.lines += 1
            else:
                self._output.size += encode(at, code) - at
        return 0
