"""Listing the pairs of a transducer, lazily and without duplicates.

The walk is depth-first over analyses, a symbol at a time. Each level holds the threads that have
spelt the analysis so far, each with its state, its surface and its flag features. So `hak+Noun+A3pl`
is visited once, though two stems lead there, and at END equal surfaces meet and are merged.
The tables are those of `Search`, with whole tags as symbols.
"""

from __future__ import annotations

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.fstlib.kernel.analysis import made
from cython.cimports.fstlib.kernel.inline import append, encode
from cython.cimports.fstlib.kernel.layout import COPY, END, LENGTH, OTHER
from cython.cimports.fstlib.kernel.query import Buffer, Query, array
from cython.cimports.fstlib.kernel.search import Search
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import memset

from .. import limits
from ..errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from ..facts import Facts
    from .analysis import Analysis

Thread = cython.struct(
    state=cython.uint,
    arc=cython.uint,  # the next one that reads a symbol, and the end of those
    end=cython.uint,
    parent=cython.int,
    start=cython.size_t,  # in `_texts`: the features, then the surface
    size=cython.uint,
    characters=cython.uint,
    weight=cython.double,
)
Level = cython.struct(
    first=cython.size_t,  # its threads
    last=cython.size_t,
    texts=cython.size_t,  # bytes in use, of `_texts` and of `_analysis`
    analysis=cython.size_t,
    letters=cython.Py_ssize_t,  # of the lemma, spelt so far
    symbol=cython.size_t,
)
Symbol = cython.struct(
    name=cython.size_t, size=cython.size_t, quota=cython.Py_ssize_t, opens=cython.bint
)
_NONE = cython.declare(cython.size_t, 1 << 16)


@cython.final
@cython.cclass
class Listing:
    """An iterator of (analysis, form) pairs, which can also give them as lines of UTF-8."""

    _table: Search
    _facts: object
    _query: Query
    _threads: Buffer
    _levels: Buffer
    _texts: Buffer
    _analysis: Buffer
    _names: Buffer
    _arrays: list[Buffer]
    _symbols: cython.pointer[Symbol]
    _first_tag: cython.size_t
    _features: cython.size_t
    _lemma_length: cython.Py_ssize_t
    _max_length: cython.Py_ssize_t
    _max_visits: cython.int
    _depth: cython.Py_ssize_t
    _top: cython.size_t
    _given: cython.size_t
    _busy: cython.bint

    def __init__(
        self,
        table: Search,
        facts: Facts,
        lemma: str | None = None,
        opening: Collection[str] | None = None,
        quotas: Mapping[str, int] | None = None,
        max_length: int | None = None,
        guessed: bool = False,
    ) -> None:
        """List the analyses of `lemma`, or all, in which one of the tags `opening` follows it.

        `quotas` say how often a tag may occur, and `max_length` bounds the characters of a form.
        """
        self._table, self._facts, self._query = table, facts, Query()
        self._query.guessed = guessed
        self._threads, self._levels, self._texts = Buffer(), Buffer(), Buffer()
        self._analysis, self._names = Buffer(), Buffer()
        self._max_length = -1 if max_length is None else max_length
        self._max_visits = limits.MAX_LOOP_VISITS if max_length is None else 0
        self._lemma_length = -1 if lemma is None else len(lemma)
        if self._lemma_length > limits.MAX_WORD_LENGTH or len(facts.symbols) != table.flag_count:
            table.damaged()
        for i, letter in enumerate(lemma or ""):
            self._query.characters[i] = ord(letter)
            self._query.symbols[i] = facts.symbol_numbers.get(letter, OTHER)
        self._arrays = []
        self._first_tag = facts.first_tag
        room = array(self._arrays, len(facts.symbols) * cython.sizeof(Symbol))
        self._symbols = cython.cast(cython.pointer[Symbol], room)
        for i, name in enumerate(facts.symbols):
            text: bytes = name.encode() if i > OTHER else b""
            quota = quotas.get(name, -1) if quotas else -1
            opens = opening is None or name in opening
            self._symbols[i] = Symbol(self._names.size, len(text), quota, opens)
            padded: bytes = text + bytes(32)
            append(self._names.reserve(len(text)), padded, len(text))
            self._names.size += len(text)
        self._features = table.feature_count * 4 if table.feature_count > 1 else 0
        memset(self._texts.reserve(self._features), 0, self._features)
        self._texts.size = self._features
        self._depth = -1
        self._start_thread(0, -1, 0, self._features, 0, 0)
        self._analysis.reserve(0)
        self._descend(0, 0, END)

    def __iter__(self) -> Listing:
        return self

    def __next__(self) -> tuple[Analysis, str]:
        if self._busy:
            raise ValueError("this listing is being read by another thread")
        if not self._advance():
            raise StopIteration
        result = self._query.results + self._given - 1
        text = PyUnicode_DecodeUTF8(self._analysis.data, self._analysis.size, "replace")
        form = PyUnicode_DecodeUTF8(result.text, result.length, "replace")
        return made(text, result.weight, self._query.guessed, self._facts), form

    def read(self, size: cython.size_t = 1 << 18, form_first: cython.bint = False) -> bytes:
        """About `size` bytes of whole `analysis TAB form` lines. Empty at the end."""
        if self._busy:
            raise ValueError("this listing is being read by another thread")
        lines = Buffer()
        lines.reserve(size)
        self._busy = True
        try:
            with cython.nogil:
                while lines.size < size and self._advance():
                    result = self._query.results + self._given - 1
                    length: cython.size_t = self._analysis.size + result.length + 2
                    at = lines.reserve(length)
                    if form_first:
                        at = append(at, result.text, result.length)
                        append(at + 1, self._analysis.data, self._analysis.size)[0] = b"\n"
                    else:
                        at = append(at, self._analysis.data, self._analysis.size)
                        append(at + 1, result.text, result.length)[0] = b"\n"
                    at[0] = b"\t"
                    lines.size += length
        finally:
            self._busy = False
        return lines.data[: lines.size]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _advance(self) -> cython.int:
        """Move to the next pair: `_analysis`, and result `_given - 1` of the query."""
        if self._given < self._query.count:
            self._given += 1
            return 1
        arcs = self._table.arcs
        while self._depth >= 0:
            level: Level = cython.cast(cython.pointer[Level], self._levels.data)[self._depth]
            symbol = _NONE
            for i in range(level.first, level.last):
                thread = self._thread(i)
                if thread.arc < thread.end:
                    symbol = min(symbol, arcs[thread.arc].symbol)
            if symbol == _NONE:
                self._symbols[level.symbol].quota += 1
                self._depth -= 1
                continue
            wanted = self._wants(level, symbol)
            letter: cython.bint = self._lemma_length >= 0 and END < symbol < self._first_tag
            code = self._query.characters[level.letters] if letter and wanted else 0
            self._top, self._texts.size = level.last, level.texts
            self._analysis.size = level.analysis
            for i in range(level.first, level.last):
                index = self._thread(i).arc
                while index < self._thread(i).end and arcs[index].symbol == symbol:
                    if wanted:
                        self._follow(i, index, code, letter)
                    index += 1
                self._thread(i).arc = index
            if self._top == level.last:
                continue
            if symbol == END:
                return self._collect(level.last)
            name = self._symbols + symbol
            start = self._analysis.reserve(name.size + 4)
            end = (
                encode(start, code)
                if letter
                else append(start, self._names.data + name.name, name.size)
            )
            self._analysis.size += end - start
            self._descend(level.last, level.letters + letter, symbol)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _thread(self, index: cython.size_t) -> cython.pointer[Thread]:
        return cython.cast(cython.pointer[Thread], self._threads.data) + index

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _wants(self, level: Level, symbol: cython.size_t) -> cython.bint:
        if symbol >= self._table.flag_count or not self._symbols[symbol].quota:
            return False
        if self._lemma_length < 0:
            return symbol != OTHER
        if END < symbol < self._first_tag:
            return (
                level.letters < self._lemma_length and symbol == self._query.symbols[level.letters]
            )
        if level.letters < self._lemma_length:
            return not level.letters and symbol != END
        return level.symbol >= self._first_tag or self._symbols[symbol].opens

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _follow(
        self, parent: cython.size_t, index: cython.size_t, code: cython.uint, letter: cython.bint
    ) -> cython.int:
        """Start a thread at the far end of an arc, unless a flag or a bound stops it."""
        arc = self._table.checked(index)
        source: Thread = self._thread(parent)[0]
        length: cython.size_t = arc.length & LENGTH
        text: cython.p_char = self._table.strings + arc.text
        characters: cython.uint = source.characters
        if self._max_length >= 0:
            for i in range(length):
                characters += text[i] & 0xC0 != 0x80
            if characters > self._max_length:
                return 0
        if self._max_visits and self._table.states[arc.target].looping and not letter:
            visits: cython.int = 0
            ancestor: cython.int = parent
            while ancestor >= 0:
                visits += self._thread(ancestor).state == arc.target
                ancestor = self._thread(ancestor).parent
            if visits >= self._max_visits:
                return 0
        start = self._texts.reserve(source.size + length + 8)
        end = append(append(start, self._texts.data + source.start, source.size), text, length)
        if arc.length & COPY:
            end = encode(end, code)
        flag = self._table.flags[arc.symbol]
        if flag.operation and not (
            self._features and self._table.obey(flag, cython.cast(cython.pointer[int32_t], start))
        ):
            return 0
        offset = self._texts.size
        self._texts.size += (end - start + 3) & ~3
        weight: cython.double = source.weight + arc.weight
        ancestor = -1 if letter else cython.cast(cython.int, parent)
        return self._start_thread(arc.target, ancestor, offset, end - start, characters, weight)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _start_thread(
        self,
        state: cython.uint,
        parent: cython.int,
        start: cython.size_t,
        size: cython.uint,
        characters: cython.uint,
        weight: cython.double,
    ) -> cython.int:
        if size > self._query.max_bytes or self._analysis.size > self._query.max_bytes:
            self._query.too_long()
        if self._top > 10 * self._query.max_results:
            with cython.gil:
                raise LimitError(
                    f"an analysis has more than {self._query.max_results:,} forms, "
                    "the limit MAX_RESULTS"
                )
        self._threads.reserve((self._top + 1) * cython.sizeof(Thread))
        record = self._table.states + state
        self._thread(self._top)[0] = Thread(
            state,
            record.arcs + record.silent,
            record[1].arcs,
            parent,
            start,
            size,
            characters,
            weight,
        )
        self._top += 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _descend(
        self, first: cython.size_t, letters: cython.Py_ssize_t, symbol: cython.size_t
    ) -> cython.int:
        """Make a level of the newest threads, and of all that silent arcs lead to."""
        i = first
        while i < self._top:
            state = self._table.states + self._thread(i).state
            for index in range(state.arcs, state.arcs + state.silent):
                self._follow(i, index, 0, False)
            i += 1
        self._depth += 1
        self._symbols[symbol].quota -= 1
        room = self._levels.reserve((self._depth + 1) * cython.sizeof(Level))
        cython.cast(cython.pointer[Level], room)[self._depth] = Level(
            first, self._top, self._texts.size, self._analysis.size, letters, symbol
        )
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _collect(self, first: cython.size_t) -> cython.int:
        self._query.count = 0
        for i in range(first, self._top):
            thread = self._thread(i)
            surface = self._texts.data + thread.start + self._features
            self._query.add(0, surface, thread.size - self._features, thread.weight)
        self._query.sort()
        self._given = 1
        return 1
