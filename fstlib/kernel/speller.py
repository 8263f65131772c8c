"""Reading words into symbols, and looking up each spelling that one may stand for.

The grammar's `characters` table gives every character its symbol, its traits and its plain form.
Most words have no trait, and take one walk. `KİTAP’TA` has two: it is tried with a straight
apostrophe as `KİTAP'TA`, `Kitap'ta` and `kitap'ta`. Only if these all fail are its capitals lowered
one by one, which finds `TBMM'ye` and `McDonald`.
"""

import cython
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_KIND,
)
from cython.cimports.fstlib.kernel.inline import append, character_at, encode, is_space
from cython.cimports.fstlib.kernel.layout import (
    APART_FROM,
    CAPITAL,
    CURLY,
    END,
    INNER_CAPITAL,
    NO_STOP,
    OTHER,
    SPACE,
    UNSTABLE,
    Character,
)
from cython.cimports.fstlib.kernel.query import Buffer, Query, Sheet, Table
from cython.cimports.libc.string import memcpy, memset

from .. import limits
from ..errors import InputError


class Speller:
    def __init__(self, known: Table, guesser: Table | None, trim: bool, fold: bool) -> None:
        self._known, self._guesser = known, guesser
        count: cython.size_t = 0
        data = known.section("characters", cython.sizeof(Character), cython.address(count))
        self._characters, self._count = cython.cast(cython.pointer[Character], data), count
        if not count:
            known.damaged()
        self._heeded = UNSTABLE | (SPACE if trim else 0) | (CAPITAL | CURLY if fold else 0)
        self.max_length = limits.MAX_WORD_LENGTH

    def index_capitals(self) -> None:
        """Find the capital of each symbol, which `answer_in_any_case` needs."""
        self._capitals = Buffer()
        capitals = cython.cast(cython.p_uint, memset(self._capitals.reserve(4 << 16), 0, 4 << 16))
        for code in range(self._count):
            character = self._characters[code]
            if character.traits & CAPITAL and character.symbol != OTHER:
                symbol = self._describe(character.plain).symbol
                capitals[symbol] = capitals[symbol] or code

    def _describe(self, code: cython.uint) -> Character:
        """The last entry stands for all the characters after it."""
        return self._characters[min(code, self._count - 1)]

    def read(
        self,
        sheet: Sheet,
        kind: cython.int,
        data: cython.p_void,
        size: cython.size_t,
        stop: cython.uint,
    ) -> cython.void:
        """Read a string's characters as words that are separated by `stop`."""
        characters, symbols, word = sheet.characters, sheet.symbols, sheet.words
        widest: cython.uint = 0
        for i in range(size):
            characters[i] = character_at(kind, data, i)
            widest |= characters[i]
        characters[size] = stop
        described: cython.pointer[Character] = self._characters
        last: cython.uint = self._count - 1
        at: cython.size_t = 0
        while at <= size:
            traits: cython.int = 0
            if characters[at] != stop:
                symbols[at] = described[min(characters[at], last)].symbol
                at += 1
                while characters[at] != stop:
                    character = described + min(characters[at], last)
                    symbols[at] = character.symbol
                    traits |= character.traits
                    at += 1
            symbols[at] = END
            word.end, word.traits = at, traits
            word += 1
            at += 1
        sheet.count = word - sheet.words
        sheet.prepared = False
        _encode(sheet, size, widest < 0x80)

    def prepare(self, sheet: Sheet) -> cython.void:
        """Start all the walks of a sheet at once: each word as it is, and without its capital."""
        symbols = sheet.symbols
        size: cython.size_t = sheet.words[sheet.count - 1].end + 1
        start: cython.size_t = 0
        for i in range(sheet.count if self._heeded & CAPITAL else 0):
            word = sheet.words + i
            first = self._describe(sheet.characters[start])
            if first.traits & CAPITAL and word.end > start:
                word.lowered = size
                length: cython.size_t = word.end + 1 - start
                append(
                    cython.cast(cython.p_char, symbols + size),
                    cython.cast(cython.p_char, symbols + start),
                    2 * length,
                )
                symbols[size] = self._describe(first.plain).symbol
                size += length
            start = word.end + 1
        sheet.prepared = self._known.prepare(symbols, size, sheet.steps)

    def select(self, query: Query, sheet: Sheet, index: cython.size_t) -> cython.void:
        """Make a word of a sheet the query's, without the space round it."""
        word = sheet.words + index
        start: cython.size_t = sheet.words[index - 1].end + 1 if index else 0
        query.length = word.end - start
        query.characters = sheet.characters + start
        query.symbols = sheet.symbols + start
        query.offsets = sheet.offsets + start
        query.encoded = sheet.encoded
        query.prepared = sheet.steps + start if sheet.prepared else cython.NULL
        query.lowered = sheet.steps + word.lowered
        inner: cython.int = word.traits & self._heeded
        first: cython.int = self._describe(query.characters[0]).traits & self._heeded
        query.traits = inner | (inner & CAPITAL) * INNER_CAPITAL | first * (query.length > 0)
        if query.traits & SPACE:
            self._trim(query)

    def _trim(self, query: Query) -> cython.void:
        while query.length and is_space(query.characters[query.length - 1]):
            query.length -= 1
            query.prepared = cython.NULL
        while query.length and is_space(query.characters[0]):
            query.characters += 1
            query.symbols += 1
            query.offsets += 1
            query.length -= 1
            query.prepared = cython.NULL
        query.symbols[query.length] = END

    def answer(self, query: Query) -> cython.int:
        """Find the results of the query's word, in order. One that is too long has none."""
        query.count = query.spelling = query.guessed = 0
        if query.traits & UNSTABLE and not self._is_normal(query):
            with cython.gil:
                self._normalise(query)
        if query.length > self.max_length:
            return 0
        if query.traits & (CAPITAL | CURLY):
            self._try_spellings(query, self._known)
        else:
            _walk(query, self._known, query.prepared)
        if not query.count and self._guesser is not None:
            query.guessed, query.prepared = True, cython.NULL
            self._try_spellings(query, self._guesser)
        query.sort()
        return 0

    def answer_in_any_case(self, query: Query) -> cython.int:
        """The same results for `ANKARA` and `ankara`: of the word in lower case, or else as a name.

        They are not sorted, and the word is left in lower case.
        """
        query.count = query.spelling = query.guessed = 0
        if query.traits & UNSTABLE and not self._is_normal(query):
            with cython.gil:
                self._normalise(query)
        self.lower(query)
        if query.length <= self.max_length:
            self._try_as_name(query, self._known)
            if not query.count and self._guesser is not None:
                query.guessed = True
                self._try_as_name(query, self._guesser)
        return 0

    def lower(self, query: Query) -> cython.bint:
        """Make the word plain. Returns whether that changed it."""
        if not query.traits & (CAPITAL | CURLY):
            return False
        self._fold(query, CAPITAL | CURLY, 0, query.length)
        query.traits = 0
        return True

    def _try_as_name(self, query: Query, table: Table) -> cython.int:
        table.walk(query)
        if not query.count and query.symbols[0] > OTHER:
            first: cython.uint = query.characters[0]
            query.characters[0] = cython.cast(cython.p_uint, self._capitals.data)[query.symbols[0]]
            if query.characters[0]:
                self._respell(query, 1)
                table.walk(query)
            query.characters[0] = first
            self._respell(query, 1)
        return 0

    def _is_normal(self, query: Query) -> cython.bint:
        """Whether each mark is known to leave the letter before it alone, as in `g̃`."""
        before: cython.int = UNSTABLE
        for i in range(query.length):
            traits: cython.int = self._describe(query.characters[i]).traits
            if traits & UNSTABLE and (before & UNSTABLE or not before & traits & APART_FROM):
                return False
            before = traits
        return True

    def _normalise(self, query: Query) -> cython.int:
        import unicodedata

        word = PyUnicode_FromKindAndData(4, query.characters, query.length)
        for i in range(query.length):
            if 0xD800 <= query.characters[i] <= 0xDFFF:
                raise InputError(f"{word!a} is not text: it holds bytes that did not decode")
        word = unicodedata.normalize("NFC", word)[: self.max_length + 1]
        self.read(query.sheet, PyUnicode_KIND(word), PyUnicode_DATA(word), len(word), NO_STOP)
        self.select(query, query.sheet, 0)
        return 0

    def _try_spellings(self, query: Query, table: Table) -> cython.int:
        if query.traits & CURLY:
            if self._describe(0x2019).symbol != OTHER:  # the grammar has words with that one too
                self._try_cases(query, table)
            self._fold(query, CURLY, 0, query.length)
            query.prepared = cython.NULL
        return self._try_cases(query, table)

    def _respell(self, query: Query, end: cython.Py_ssize_t) -> cython.void:
        """Encode the characters before `end` again. They grow to the left, over earlier words."""
        spelt = cython.declare(cython.char[8])
        for i in range(end - 1, -1, -1):
            query.symbols[i] = self._describe(query.characters[i]).symbol
            size: cython.int = encode(spelt, query.characters[i]) - spelt
            query.offsets[i] = query.offsets[i + 1] - size
            for byte in range(size):
                query.encoded[query.offsets[i] + byte] = spelt[byte]

    def _fold(
        self, query: Query, trait: cython.int, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.void:
        """Make the characters with this trait plain."""
        for i in range(start, end):
            character = self._describe(query.characters[i])
            if character.traits & trait:
                final_sigma: cython.bint = character.plain == 0x3C3 and 0 < i == query.length - 1
                query.characters[i] = 0x3C2 if final_sigma else character.plain
        self._respell(query, end)
        query.spelling += 1

    def _restore(self, query: Query) -> cython.void:
        memcpy(query.characters, query.typed, 4 * query.length)
        self._respell(query, query.length)

    def _try_cases(self, query: Query, table: Table) -> cython.int:
        _walk(query, table, query.prepared)
        if not query.traits & CAPITAL:
            return 0
        append(
            cython.cast(cython.p_char, query.typed),
            cython.cast(cython.p_char, query.characters),
            4 * query.length,
        )
        inner: cython.bint = query.traits & INNER_CAPITAL != 0
        if inner:
            self._fold(query, CAPITAL, 1, query.length)
            table.walk(query)
        if self._describe(query.characters[0]).traits & CAPITAL:
            self._fold(query, CAPITAL, 0, 1)
            _walk(query, table, query.lowered if query.prepared and not inner else cython.NULL)
        if inner and not query.count:
            self._try_mixed_cases(query, table)
        if query.traits & CURLY or (not query.count and self._guesser is not None):  # more follows
            self._restore(query)
        return 0

    def _try_mixed_cases(self, query: Query, table: Table) -> cython.int:
        """Count through the mixtures, skipping all that share a start which has already failed."""
        length = query.length
        self._restore(query)
        for _ in range(16 * length):  # only an open pattern keeps more mixtures alive
            i = min(table.walk(query), length - 1)
            while i >= 0 and not self._describe(query.characters[i]).traits & CAPITAL:
                i -= 1
            if i < 0:
                break
            memcpy(query.characters + i, query.typed + i, 4 * (length - i))
            self._fold(query, CAPITAL, i, i + 1)
            self._respell(query, length)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _walk(query: Query, table: Table, steps: cython.p_uint) -> cython.Py_ssize_t:
    return table.finish(query, steps) if steps else table.walk(query)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _encode(sheet: Sheet, size: cython.size_t, ascii: cython.bint) -> cython.void:
    characters, offsets, encoded = sheet.characters, sheet.offsets, sheet.encoded
    offset: cython.uint = sheet.headroom
    if ascii:  # loops this plain are done many characters at a time
        start: cython.p_char = encoded + offset
        for i in range(size):
            start[i] = characters[i]
        for i in range(size):
            offsets[i] = offset + i
        offset += size
    else:
        for i in range(size):
            offsets[i] = offset
            offset = encode(encoded + offset, characters[i]) - encoded
    offsets[size] = offsets[size + 1] = offset
