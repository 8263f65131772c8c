"""Reading a word into symbols, and looking up each spelling that it may stand for.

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
from cython.cimports.fstlib.kernel.inline import character_at, encode, is_space
from cython.cimports.fstlib.kernel.layout import (
    CAPITAL,
    CURLY,
    END,
    NO_STOP,
    OTHER,
    SPACE,
    UNSTABLE,
    Character,
)
from cython.cimports.fstlib.kernel.query import Query, Table
from cython.cimports.libc.string import memcpy

from .. import limits
from ..errors import InputError


class Speller:
    def __init__(self, known: Table, guesser: Table | None, trim: bool, fold: bool) -> None:
        self._known, self._guesser = known, guesser
        count: cython.size_t = 0
        data = known.section("characters", cython.sizeof(Character), cython.address(count))
        self._characters, self._count = cython.cast(cython.pointer[Character], data), count
        self._ignored = (0 if trim else SPACE) | (0 if fold else CAPITAL | CURLY)
        self.max_length = limits.MAX_WORD_LENGTH

    def _describe(self, code: cython.uint) -> Character:
        if code < self._count:
            return self._characters[code]
        return Character(OTHER, UNSTABLE | SPACE, code)  # both traits only ask for a closer look

    def read(
        self,
        query: Query,
        kind: cython.int,
        data: cython.p_void,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        stop: cython.uint,
    ) -> cython.Py_ssize_t:
        """Read a string's characters up to `stop`, or one more than a word may have."""
        characters, symbols, offsets = query.characters, query.symbols, query.offsets
        encoded = query.encoded
        at = encoded
        traits: cython.int = 0
        length: cython.Py_ssize_t = 0
        limit = min(end - start, self.max_length + 1)
        while length < limit:
            code = character_at(kind, data, start + length)
            if code == stop:
                break
            character = self._describe(code)
            characters[length] = code
            symbols[length] = character.symbol
            offsets[length] = at - encoded
            traits |= character.traits
            at = encode(at, code)
            length += 1
        symbols[length] = END
        offsets[length] = offsets[length + 1] = at - encoded
        query.length = length
        query.traits = traits & ~self._ignored
        return start + length

    def _reread(
        self, query: Query, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.void:
        self.read(query, 4, query.characters, start, end, NO_STOP)

    def trim(self, query: Query) -> cython.void:
        """Drop the space round a word that has the trait SPACE."""
        start: cython.Py_ssize_t = 0
        end = query.length
        while start < end and is_space(query.characters[start]):
            start += 1
        while start < end and is_space(query.characters[end - 1]):
            end -= 1
        self._reread(query, start, end)

    def answer(self, query: Query) -> cython.int:
        """Find the results of the word that was read, in order."""
        query.count = query.spelling = query.guessed = 0
        if query.traits & UNSTABLE:
            with cython.gil:
                self._normalise(query)
            if query.length > self.max_length:
                return 0
        if query.traits & (CAPITAL | CURLY):
            self._try_spellings(query, self._known)
        else:
            self._known.walk(query)
        if not query.count and self._guesser is not None:
            query.guessed = True
            self._try_spellings(query, self._guesser)
        query.sort()
        return 0

    def _normalise(self, query: Query) -> cython.int:
        import unicodedata

        word = PyUnicode_FromKindAndData(4, query.characters, query.length)
        for i in range(query.length):
            if 0xD800 <= query.characters[i] <= 0xDFFF:
                raise InputError(f"{word!a} is not text: it holds bytes that did not decode")
        word = unicodedata.normalize("NFC", word)
        self.read(query, PyUnicode_KIND(word), PyUnicode_DATA(word), 0, len(word), NO_STOP)
        return 0

    def _try_spellings(self, query: Query, table: Table) -> cython.int:
        if query.traits & CURLY:
            if self._describe(0x2019).symbol != OTHER:  # the grammar has words with that one too
                self._try_cases(query, table)
            self._fold(query, CURLY, 0, query.length)
        return self._try_cases(query, table)

    def _fold(
        self, query: Query, trait: cython.int, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.bint:
        """Make the characters with this trait plain. Returns whether there were any."""
        found: cython.bint = False
        for i in range(start, end):
            character = self._describe(query.characters[i])
            if character.traits & trait:
                final_sigma: cython.bint = character.plain == 0x3C3 and 0 < i == query.length - 1
                query.characters[i] = 0x3C2 if final_sigma else character.plain
                found = True
        if found:
            self._reread(query, 0, query.length)
            query.spelling += 1
        return found

    def _try_cases(self, query: Query, table: Table) -> cython.int:
        table.walk(query)
        if not query.traits & CAPITAL:
            return 0
        memcpy(query.typed, query.characters, 4 * query.length)
        inner = self._fold(query, CAPITAL, 1, query.length)
        if inner:
            table.walk(query)
        if self._fold(query, CAPITAL, 0, 1):
            table.walk(query)
        if inner and not query.count:
            self._try_mixed_cases(query, table)
        if not query.count or query.traits & CURLY:  # more may be tried
            self.read(query, 4, query.typed, 0, query.length, NO_STOP)
        return 0

    def _try_mixed_cases(self, query: Query, table: Table) -> cython.int:
        """Count through the mixtures, skipping all that share a start which has already failed."""
        length = query.length
        self.read(query, 4, query.typed, 0, length, NO_STOP)
        for _ in range(16 * length):  # only an open pattern keeps more mixtures alive
            i = min(table.walk(query), length - 1)
            while i >= 0 and not self._describe(query.characters[i]).traits & CAPITAL:
                i -= 1
            if i < 0:
                break
            memcpy(query.characters + i, query.typed + i, 4 * (length - i))
            self._fold(query, CAPITAL, i, i + 1)
        return 0
