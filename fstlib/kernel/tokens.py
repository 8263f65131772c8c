"""Cutting running text into the longest words that the grammar knows.

Characters are held until their stretch of text ends: at a line end, a NUL or a superblank. From the
start of `ice creamy`, a walk through the transducer gets as far as `ice cream`. Each place up to
there at which a word may end is then looked up, the furthest first. `ice cream` would end between
two letters, so `ice` is the word.
"""

import unicodedata

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from cython.cimports.fstlib.kernel.inline import character_at, encode, is_space
from cython.cimports.fstlib.kernel.layout import CAPITAL, CURLY, END, NO_STOP, SPACE, UNSTABLE
from cython.cimports.fstlib.kernel.query import Buffer, Query, Sheet, array
from cython.cimports.fstlib.kernel.readings import Readings
from cython.cimports.fstlib.kernel.speller import Speller
from cython.cimports.fstlib.kernel.tokens import is_alphanumeric
from cython.cimports.libc.string import memmove

_UNNORMALISED_REACH = cython.declare(cython.Py_ssize_t, 128)
"""Walks stop at a character that normalising would change, so a word is sought this far past it."""
_MIXTURES = cython.declare(cython.int, 256)  # of capitals and lower case that are tried for a reach


@cython.final
@cython.cclass
class Tokenizer:
    """Works for one stream. `line` is being read, and a superblank is open since `open_since`."""

    line = cython.declare(cython.Py_ssize_t, visibility="readonly")
    open_since = cython.declare(cython.Py_ssize_t, visibility="readonly")
    _known: Speller
    _guessing: Speller
    _readings: Readings
    _query: Query
    _sheet: Sheet
    _arrays: list[Buffer]
    _held: cython.p_uint
    _escaped: cython.p_char  # for each held character, whether a backslash stood before it
    _in_word: cython.p_char  # and whether it is part of a word
    _size: cython.Py_ssize_t
    _room: cython.Py_ssize_t
    _cohorts: cython.bint
    _normal: cython.bint  # whether the held text is known to be NFC
    _overlong: cython.bint  # whether it starts inside a run of letters that is too long for a word
    _backslash: cython.bint
    _brackets: cython.int  # that must close before the superblank ends
    _just_opened: cython.bint

    def __init__(
        self, known: Speller, guessing: Speller | None, tags: dict[str, str], cohorts: bool
    ) -> None:
        self._known, self._guessing, self._cohorts = known, guessing, cohorts
        self._readings = Readings(tags, cohorts)
        self._room = 8 * known.max_length
        self._query, self._sheet, self._arrays = Query(), Sheet(self._room), []
        self._held = cython.cast(cython.p_uint, array(self._arrays, 4 * self._room))
        self._escaped = array(self._arrays, self._room)
        self._in_word = array(self._arrays, self._room + 1)
        self.line = 1

    def feed(self, text: str, last: cython.bint) -> None:
        """Take more of the stream, and answer as much as is certain."""
        kind: cython.int = PyUnicode_KIND(text)
        data = PyUnicode_DATA(text)
        size = PyUnicode_GET_LENGTH(text)
        # The held text goes on with the new, and may join with its first character.
        joint = chr(self._held[self._size - 1]) + text if self._size else text
        self._normal = (self._normal or not self._size) and unicodedata.is_normalized("NFC", joint)
        with cython.nogil:
            for i in range(size):
                self._take(character_at(kind, data, i))
            if last:
                self._end_stretch()

    def output(self) -> bytes:
        """What has been answered since the last call, even if `feed` failed."""
        answered = self._readings.output
        size, answered.size = answered.size, 0
        return answered.data[:size]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _take(self, code: cython.uint) -> cython.int:
        if self._brackets:
            self._copy(code)
            if code == 91 and self._just_opened:  # `[[` opens a blank that is bound to a word
                self._brackets += 1
            elif code == 93 and not self._backslash:  # ]
                self._brackets -= 1
                self.open_since *= self._brackets > 0
            self._backslash, self._just_opened = code == 92 and not self._backslash, False
        elif code == 0 or code == 10:
            self._end_stretch()
            if not self._cohorts:
                self._copy(code)
            elif code == 0:
                self._readings.raw(b"<STREAMCMD:FLUSH>\n", 18)
        elif self._cohorts or self._backslash or (code != 91 and code != 92):
            self._hold(code)
        elif code == 92:  # \
            self._backslash = True
        else:
            self._end_stretch()
            self._copy(code)
            self._brackets, self._just_opened, self.open_since = 1, True, self.line
        self.line += code == 10
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _copy(self, code: cython.uint) -> cython.int:
        spelt = cython.declare(cython.char[8])
        return self._readings.raw(spelt, encode(spelt, code) - spelt)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _hold(self, code: cython.uint) -> cython.int:
        self._held[self._size], self._escaped[self._size] = code, self._backslash
        self._size += 1
        self._backslash = False
        if self._size == self._room:
            self._answer_up_to(self._size - self._known.max_length - 2)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _end_stretch(self) -> cython.int:
        if self._backslash:  # with nothing to escape, it is a character itself
            self._hold(92)
        if self._size:
            self._answer_up_to(self._size)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _answer_up_to(self, last_start: cython.Py_ssize_t) -> cython.int:
        """Answer the held words that start before this place, and keep what follows them."""
        self._known.read(self._sheet, 4, self._held, self._size, NO_STOP)
        in_word: cython.bint = self._overlong
        for i in range(self._size):
            in_word = is_alphanumeric(self._held[i]) or (in_word and self._clings(i))
            self._in_word[i] = in_word
        self._in_word[self._size] = False
        start: cython.Py_ssize_t = 0
        while start < last_start:
            start = self._answer(start)
        self._size -= start
        memmove(self._held, self._held + start, 4 * self._size)
        memmove(self._escaped, self._escaped + start, self._size)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _clings(self, at: cython.Py_ssize_t) -> cython.bint:
        """Whether this is a combining mark or a joiner, which belongs to the letter before it."""
        code = self._held[at]
        traits: cython.int = self._known._describe(code).traits
        return traits & (UNSTABLE | SPACE) == UNSTABLE or code == 0x200C or code == 0x200D

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _answer(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Write the word or the blank that starts here, and return its end."""
        limit: cython.Py_ssize_t = min(self._size, start + self._known.max_length)
        spacing: cython.bint = is_space(self._held[start])
        end: cython.Py_ssize_t = start
        if not spacing and not self._overlong:
            end = self._longest_known(start, limit)
        if end == start and self._in_word[start]:
            end = self._unknown(start, limit)
        text: cython.p_char = self._sheet.encoded + self._sheet.offsets[start]
        if end > start:
            length = self._sheet.offsets[end] - self._sheet.offsets[start]
            self._readings.word(text, length, self._query)
            return end
        length = self._sheet.offsets[start + 1] - self._sheet.offsets[start]
        if not self._cohorts:
            self._readings.blank(text, length, self._escaped[start])
        elif not spacing:
            self._query.count = 0
            self._readings.word(text, length, self._query)
        return start + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _longest_known(
        self, start: cython.Py_ssize_t, limit: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        end: cython.Py_ssize_t = self._reach(start, limit)
        for i in range(start, start if self._normal else min(end + 2, limit)):
            if self._known._describe(self._held[i]).traits & UNSTABLE:
                end = min(limit, end + _UNNORMALISED_REACH)
                break
        while end > start:
            inside: cython.bint = self._in_word[end - 1] and self._in_word[end]
            possible: cython.bint = not inside and not is_space(self._held[end - 1])
            if possible and self._look_up(self._known, start, end):
                break
            end -= 1
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _reach(self, start: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How far the transducer can follow the text, with any of its capitals made plain."""
        symbols: cython.p_ushort = self._sheet.symbols
        self._query.symbols, self._query.length = symbols + start, limit - start
        self._query.encoded, self._query.offsets = self._sheet.encoded, self._sheet.offsets + start
        after, symbols[limit] = symbols[limit], END
        folded: cython.int = self._known._heeded & (CAPITAL | CURLY)
        furthest: cython.Py_ssize_t = start
        for _ in range(_MIXTURES):
            self._query.count = 0
            at: cython.Py_ssize_t = min(start + self._known._known.walk(self._query), limit)
            furthest = max(furthest, at)
            at = min(at, limit - 1)
            while at >= start:  # to the last capital that the walk looked at and found as typed
                typed = self._known._describe(self._held[at])
                plain = self._known._describe(typed.plain).symbol
                if typed.traits & folded and symbols[at] != plain:
                    symbols[at] = plain
                    break
                at -= 1
            self._retype(at + 1, min(furthest + 1, limit))
            if at < start:
                break
        else:
            self._retype(start, min(furthest + 1, limit))
        symbols[limit] = after
        return furthest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _retype(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.void:
        for i in range(start, end):
            self._sheet.symbols[i] = self._known._describe(self._held[i]).symbol

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _unknown(self, start: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The end of a run of letters and digits. A guess may go on past apostrophes."""
        end: cython.Py_ssize_t = self._run_end(start, limit)
        whole: cython.bint = not self._overlong and not self._in_word[end]
        self._overlong = self._in_word[end]
        self._query.count = 0
        if whole and self._guessing is not None:
            joined: cython.Py_ssize_t = end
            while (
                joined + 1 < limit
                and (self._held[joined] == 0x27 or self._held[joined] == 0x2019)
                and self._in_word[joined + 1]
            ):
                joined = self._run_end(joined + 1, limit)
            longer: cython.bint = joined > end and not self._in_word[joined]
            if longer and self._look_up(self._guessing, start, joined):
                return joined
            self._look_up(self._guessing, start, end)
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _run_end(self, at: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while at < limit and self._in_word[at]:
            at += 1
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _look_up(
        self, speller: Speller, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        """Whether these characters have results, which the query then holds."""
        speller.read(self._query.sheet, 4, self._held + start, end - start, NO_STOP)
        speller.select(self._query, self._query.sheet, 0)
        speller.answer(self._query)
        return self._query.count > 0
