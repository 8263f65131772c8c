"""Listing the pairs of a transducer, lazily and without duplicates.

The walk is depth-first over analyses, a symbol at a time. Each level holds the threads that have
spelt the analysis so far, each with its state, its surface and its flag features. So
`hak+Noun+A3pl` is visited once, though two stems lead there, and at END equal surfaces meet and are
merged. The tables are those of `Search`, with whole tags as symbols.
"""

from __future__ import annotations

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.fstlib.kernel.analysis import made
from cython.cimports.fstlib.kernel.inline import append, encode
from cython.cimports.fstlib.kernel.layout import COPY, END, LENGTH, OTHER
from cython.cimports.fstlib.kernel.page import Page, Run
from cython.cimports.fstlib.kernel.query import Buffer, Query, array
from cython.cimports.fstlib.kernel.search import Search
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import memcpy, memset

from .. import limits
from ..errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping, Sequence
    from typing import BinaryIO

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
    given=cython.Py_ssize_t,  # symbols of the start that have been spelt
    further=cython.bint,  # whether a further word has begun
    symbol=cython.size_t,  # END for one of the start
    key=cython.ulonglong,  # of its run on the page, which starts at `row` after so many `turns`
    row=cython.size_t,
    turns=cython.size_t,
)
Symbol = cython.struct(
    name=cython.size_t,
    size=cython.size_t,
    quota=cython.Py_ssize_t,
    place=cython.ulonglong,
)
_PAGE_BYTES = cython.declare(cython.size_t, 1 << 20)
_NONE = cython.declare(cython.size_t, 1 << 16)


@cython.final
@cython.cclass
class Lister:
    """What all the listings of one table share. `quotas` say how often a tag may occur."""

    table: Search
    facts: object
    numbers: dict[str, int]
    names: Buffer
    symbols: Buffer
    first_tag: cython.size_t
    guessed: cython.bint
    repeatable: cython.bint

    def __init__(
        self, table: Search, facts: Facts, quotas: Mapping[str, int], guessed: bool = False
    ) -> None:
        self.table, self.facts, self.guessed = table, facts, guessed
        self.numbers = dict(facts.symbol_numbers)
        if len(facts.symbols) != table.flag_count or table.flag_count <= OTHER:
            table.damaged()
        self.first_tag = facts.first_tag
        self.names, self.symbols = Buffer(), Buffer()
        size: cython.size_t = table.flag_count * cython.sizeof(Symbol)
        symbols = cython.cast(cython.pointer[Symbol], self.symbols.reserve(size))
        self.symbols.size = size
        place: int = 1  # the uses of the bounded tags are the digits of one number
        for i, name in enumerate(facts.symbols):
            text: bytes = name.encode()
            quota = quotas.get(name, -1)
            symbols[i] = Symbol(self.names.size, len(text), quota, place * (quota > 0))
            place = min(place * max(quota + 1, 1), 1 << 32)
            memcpy(self.names.reserve(len(text)), cython.cast(cython.p_char, text), len(text))
            self.names.size += len(text)
        self.repeatable = place < 1 << 32 and table.feature_count == 1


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
    _start_length: cython.Py_ssize_t
    _max_length: cython.Py_ssize_t
    _max_visits: cython.int
    _depth: cython.Py_ssize_t
    _top: cython.size_t
    _taken: cython.size_t
    _space: cython.size_t
    _page: Page
    _spent: cython.ulonglong
    _repeatable: cython.bint  # whether what follows a state depends on the quotas alone
    _busy: cython.bint

    def __init__(
        self,
        lister: Lister,
        start: Sequence[str] | None = None,
        excluded: Collection[str] = (),
        max_length: int | None = None,
        form_first: bool = False,
    ) -> None:
        """List all the analyses, or those of the symbols `start`, which are a lemma and any tags.

        Tags may stand before `start` too. Only tags follow it, and further words after a space.
        None of the tags `excluded` occurs, and `max_length` bounds the characters of a form.
        """
        table = self._table = lister.table
        self._facts, self._names, self._first_tag = lister.facts, lister.names, lister.first_tag
        self._query, self._page = Query(), Page(form_first)
        self._repeatable = lister.repeatable and max_length is None
        self._query.guessed = lister.guessed
        self._threads, self._levels = Buffer(), Buffer()
        self._texts, self._analysis = Buffer(), Buffer()
        self._max_length = -1 if max_length is None else max_length
        self._max_visits = limits.MAX_LOOP_VISITS if max_length is None else 0
        self._start_length = -1 if start is None else len(start)
        self._space = lister.numbers.get(" ", _NONE)
        self._arrays = []
        room = array(self._arrays, lister.symbols.size)
        self._symbols = cython.cast(cython.pointer[Symbol], room)
        memcpy(room, lister.symbols.data, lister.symbols.size)
        number: cython.size_t
        limits.check_length("".join(start or ()))
        for i, symbol in enumerate(start or ()):
            number = self._query.symbols[i] = lister.numbers.get(symbol, OTHER)
            self._query.characters[i] = ord(symbol[0])
            self._symbols[number].quota -= self._symbols[number].quota > 0
        for symbol in excluded:
            number = lister.numbers.get(symbol, 0)
            self._symbols[number].quota = 0
        self._features = table.feature_count * 4 if table.feature_count > 1 else 0
        memset(self._texts.reserve(self._features), 0, self._features)
        self._texts.size = self._features
        self._depth = -1
        self._start_thread(0, -1, 0, self._features, 0, 0)
        self._analysis.reserve(0)
        self._descend(0, 0, False, END)

    def __iter__(self) -> Listing:
        return self

    def __bool__(self) -> bool:
        """Whether any pair is left."""
        if self._busy:
            raise ValueError("this listing is being read by another thread")
        if self._taken == self._page.count:
            self._page.turn()
            self._taken, self._busy = 0, True
            try:
                with cython.nogil:
                    self._fill()
            finally:
                self._busy = False
        return bool(self._page.count)

    def __next__(self) -> tuple[Analysis, str]:
        if not self:
            raise StopIteration
        row, lines = self._page.row(self._taken), self._page.lines.data
        self._taken += 1
        text = PyUnicode_DecodeUTF8(lines + row.analysis, row.analysis_size, "replace")
        form = PyUnicode_DecodeUTF8(lines + row.form, row.form_size, "replace")
        return made(text, row.weight, self._query.guessed, self._facts), form

    def write_to(self, output: BinaryIO) -> None:
        """Write the pairs that are left as lines of UTF-8, with a tab between the two sides."""
        while self:
            row = self._page.row(self._taken)
            start: cython.size_t = min(row.analysis, row.form)
            self._taken = self._page.count
            while start < self._page.lines.size:
                size: cython.size_t = min(self._page.lines.size - start, 1 << 16)
                piece: bytes = self._page.lines.data[start : start + size]
                start += size
                output.write(piece)

    def count(self, most: int | None = None) -> int:
        """Use up the pairs, or the first few past `most`, and say how many they were."""
        total: cython.size_t = 0
        while (most is None or total <= most) and self:
            total += self._page.count - self._taken
            self._taken = self._page.count
        return int(total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _fill(self) -> cython.int:
        arcs = self._table.arcs
        # The first page is one pair, since asking whether there is any is often all.
        size: cython.size_t = 1 if self._page.turns == 1 else _PAGE_BYTES
        while self._depth >= 0 and self._page.lines.size < size:
            level: Level = cython.cast(cython.pointer[Level], self._levels.data)[self._depth]
            symbol = _NONE
            for i in range(level.first, level.last):
                thread = self._thread(i)
                if thread.arc < thread.end:
                    symbol = min(symbol, arcs[thread.arc].symbol)
            if symbol == _NONE:
                self._ascend(level)
                continue
            given: cython.bint = (
                level.given < self._start_length and symbol == self._query.symbols[level.given]
            )
            wanted: cython.bint = given or self._wants(level, symbol)
            code = self._query.characters[level.given] if given else 0
            self._top, self._texts.size = level.last, level.texts
            self._analysis.size = level.analysis
            for i in range(level.first, level.last):
                index = self._thread(i).arc
                while index < self._thread(i).end and arcs[index].symbol == symbol:
                    if wanted:
                        self._follow(i, index, code, given)
                    index += 1
                self._thread(i).arc = index
            if self._top == level.last:
                continue
            if symbol == END:
                self._collect(level.last)
                continue
            name = self._symbols + symbol
            start = self._analysis.reserve(name.size + 4)
            if symbol == OTHER:
                self._analysis.size += encode(start, code) - start
            else:
                self._analysis.size += (
                    append(start, self._names.data + name.name, name.size) - start
                )
            further: cython.bint = level.further or (not given and symbol == self._space)
            self._descend(level.last, level.given + given, further, END if given else symbol)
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
        if self._start_length < 0 or level.further:
            return symbol != OTHER
        if END < symbol < self._first_tag:
            return (
                symbol == self._space
                and level.symbol >= self._first_tag
                and level.given == self._start_length
            )
        return level.given == self._start_length or (not level.given and symbol != END)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _follow(
        self, parent: cython.size_t, index: cython.size_t, code: cython.uint, given: cython.bint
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
        if self._max_visits and self._table.states[arc.target].looping and not given:
            self._repeatable = False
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
        ancestor = -1 if given else cython.cast(cython.int, parent)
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
        self,
        first: cython.size_t,
        given: cython.Py_ssize_t,
        further: cython.bint,
        symbol: cython.size_t,
    ) -> cython.int:
        """Make a level of the newest threads, and of all that silent arcs lead to."""
        key: cython.ulonglong = 0
        if (
            self._repeatable
            and self._top == first + 1
            and symbol >= self._first_tag
            and given >= self._start_length
        ):
            thread = self._thread(first)
            key = (
                (self._spent + self._symbols[symbol].place) << 32
                | cython.cast(cython.ulonglong, further) << 31
                | thread.state + 1
            )
            surface = self._texts.data + thread.start
            if self._page.repeat(
                key, self._analysis.data, self._analysis.size, surface, thread.size, thread.weight
            ):
                return 0
        i = first
        while i < self._top:
            state = self._table.states + self._thread(i).state
            for index in range(state.arcs, state.arcs + state.silent):
                self._follow(i, index, 0, False)
            i += 1
        self._depth += 1
        self._symbols[symbol].quota -= 1
        self._spent += self._symbols[symbol].place
        room = self._levels.reserve((self._depth + 1) * cython.sizeof(Level))
        cython.cast(cython.pointer[Level], room)[self._depth] = Level(
            first,
            self._top,
            self._texts.size,
            self._analysis.size,
            given,
            further,
            symbol,
            key,
            self._page.count,
            self._page.turns,
        )
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _ascend(self, level: Level) -> cython.int:
        self._symbols[level.symbol].quota += 1
        self._spent -= self._symbols[level.symbol].place
        self._depth -= 1
        if level.key and level.turns == self._page.turns and self._repeatable:
            thread = self._thread(level.first)
            rows: cython.size_t = self._page.count - level.row
            self._page.remember(
                Run(level.key, level.row, rows, level.analysis, thread.size, thread.weight)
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
        for i in range(self._query.count):
            result = self._query.results + i
            self._page.add(
                self._analysis.data, self._analysis.size, result.text, result.length, result.weight
            )
        return 0
