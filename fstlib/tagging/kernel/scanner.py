"""Cutting running text into sentences of tokens.

Text is read in chunks between spaces. A plain word is a token, and any other chunk goes to the
`Splitter`. A sentence ends at an empty line; after a stop and the quotes or brackets that close
it, unless the sentence plainly goes on; and at the end of a line that looks like a heading.
"""

from __future__ import annotations

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_Substring
from cython.cimports.fstlib.kernel.inline import character_at, is_space
from cython.cimports.fstlib.tagging.kernel.token import Token, new_token

from ... import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..splitting import Splitter

# The roles of tokens. The full stop of a doubtful one, such as `3.`, may be the sentence's.
WORD, STOP, CLOSER, ABBREVIATION, DOUBTFUL = range(1, 6)
_WORD = cython.declare(cython.int, WORD)
_STOP = cython.declare(cython.int, STOP)
_CLOSER = cython.declare(cython.int, CLOSER)
_ABBREVIATION = cython.declare(cython.int, ABBREVIATION)
_DOUBTFUL = cython.declare(cython.int, DOUBTFUL)

LAYOUTS = ("text", "paragraphs", "lines", "tokens", "words")

_WRAPPED = range(40, 131)  # the lengths of lines that a program may have broken
_REMEMBERED_CHUNKS = 50_000


@cython.cclass
class Scanner:
    """One scan of one text. Offsets count from `offset`, and the text starts at `column`."""

    sentences = cython.declare(list, visibility="readonly")
    rest = cython.declare(cython.Py_ssize_t, visibility="readonly")
    column = cython.declare(cython.Py_ssize_t, visibility="readonly")
    _splitter: object
    _chunks: dict
    _not_plain: frozenset
    _running: cython.bint
    _wraps: cython.bint
    _joins: cython.bint  # whether an apostrophe between letters is always part of the word
    _tokenized: cython.bint
    _vertical: cython.bint
    _tokens: list
    _role: cython.int  # of the last token, or of the stop that the last tokens close

    def __init__(self, splitter: Splitter, chunks: dict[str, object], layout: str) -> None:
        self._splitter, self._chunks, self._not_plain = splitter, chunks, splitter.not_plain
        self._running, self._vertical = layout in ("text", "paragraphs"), layout == "words"
        self._wraps, self._joins = layout == "text", not splitter.clitics
        self._tokenized = layout in ("tokens", "words")
        self.sentences, self._tokens = [], []

    def scan(
        self, text: str, offset: cython.longlong, column: cython.Py_ssize_t, final: cython.bint
    ) -> list[list[Token]]:
        """Unless the text is `final`, its last sentence may be left: it starts at `rest`."""
        kind, data = PyUnicode_KIND(text), PyUnicode_DATA(text)
        size: cython.Py_ssize_t = len(text)
        longest: cython.Py_ssize_t = limits.MAX_WORD_LENGTH
        most_words: cython.Py_ssize_t = limits.MAX_SENTENCE_WORDS
        at: cython.Py_ssize_t = 0
        line_start: cython.Py_ssize_t = -column
        character: cython.Py_UCS4
        while True:
            gap_start, line_length = at, at - line_start
            breaks: cython.int = 0
            while at < size and _is_blank(character := character_at(kind, data, at)):
                at += 1
                if character in "\n\r\x0b\x0c\x85\u2028\u2029":
                    line_start = at
                    if character != "\n" or at < 2 or character_at(kind, data, at - 2) != 13:
                        breaks += 2 if character in "\x0c\u2029" else 1
            if self._tokens:
                cython.cast(Token, self._tokens[-1]).space_after = at > gap_start or at == size
                if (
                    breaks > 1
                    or (breaks and not self._vertical and (not self._wraps or self._role == _STOP))
                    or at - gap_start > longest
                    or (at == size and final)
                ):
                    self._close()
            if not self._tokens:
                self.rest, self.column = at, at - line_start
            start = at
            while at < size and at - start < longest:
                character = character_at(kind, data, at)
                if _is_blank(character) and not (self._vertical and character == " "):
                    break
                at += 1
            if start == size or (at == size and not final):
                return self.sentences
            while self._vertical and character_at(kind, data, at - 1) == 32:
                at -= 1
            if self._tokens and (
                len(self._tokens) >= most_words
                or (
                    self._running
                    and (breaks or self._role >= _STOP)
                    and self._ends_before(text[start:at], breaks, line_length)
                )
            ):
                self._close()
                self.rest, self.column = start, start - line_start
            if self._tokenized:
                self._add_token(text, start, at, offset)
            elif not self._add_plain(text, start, at, offset):
                self._add(self._pieces(text[start:at]), offset + start, start, start - line_start)

    @cython.cfunc
    def _pieces(self, chunk: str) -> tuple:
        pieces = self._chunks.get(chunk)
        if pieces is None:
            if len(self._chunks) >= _REMEMBERED_CHUNKS:
                self._chunks.clear()
            pieces = self._chunks[chunk] = self._splitter.split(chunk)
        return pieces

    @cython.cfunc
    @cython.final
    def _add_token(
        self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, offset: cython.longlong
    ) -> None:
        form = PyUnicode_Substring(text, start, end)
        self._tokens.append(new_token(form, offset + start, offset + end, False))

    @cython.cfunc
    @cython.final
    def _add_plain(
        self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, offset: cython.longlong
    ) -> cython.bint:
        """Nearly every chunk is a word with at most a mark on each side: it needs no `Splitter`."""
        kind, data = PyUnicode_KIND(text), PyUnicode_DATA(text)
        character: cython.Py_UCS4 = character_at(kind, data, start)
        first: cython.Py_ssize_t = start + (character in '("“')
        at: cython.Py_ssize_t = first
        while at < end:
            character = character_at(kind, data, at)
            if not character.isalpha() and not (
                self._joins
                and character in "'’"
                and first < at < end - 1
                and text[at + 1].isalpha()
            ):
                break
            at += 1
        if at == first or at < end - 1 or (at < end and character not in ',;:)"”.'):
            return False
        word = PyUnicode_Substring(text, first, at)
        stops: cython.bint = at < end and character == "."
        if word in self._not_plain or (stops and self._splitter.role(word, "")):
            return False
        if first > start:
            self._add_token(text, start, first, offset)
        self._tokens.append(new_token(word, offset + first, offset + at, False))
        if at < end:
            self._add_token(text, at, end, offset)
        self._role = _STOP if stops else 0
        return True

    @cython.cfunc
    def _add(
        self,
        pieces: tuple,
        offset: cython.longlong,
        at: cython.Py_ssize_t,
        column: cython.Py_ssize_t,
    ) -> None:
        piece: tuple
        inner: cython.bint = False
        for piece in pieces:
            form: str = piece[0]
            role: cython.int = piece[4]
            start: cython.longlong = piece[1]
            if inner and self._role == _STOP and self._running and self._starts_inside(form):
                self._close()
                self.rest, self.column = at + start, column + start
            end: cython.longlong = piece[2]
            self._tokens.append(new_token(form, offset + start, offset + end, piece[3]))
            if role != _CLOSER or self._role != _STOP:
                self._role = 0 if role in (_WORD, _CLOSER) else role
            inner = True

    @cython.cfunc
    def _starts_inside(self, form: str) -> cython.bint:
        """A sentence after a stop with no space, as in `geldi.Sonra`."""
        return len(self._tokens) > 1 and form[:2].istitle() and form[1:2].islower()

    @cython.cfunc
    def _ends_before(
        self, chunk: str, breaks: cython.int, line_length: cython.Py_ssize_t
    ) -> cython.bint:
        """Whether the open sentence ends at a stop or a line break, with this chunk to follow."""
        last: Token = self._tokens[-1]
        word = chunk.lstrip("([{\"'‘“«‹¿¡*-–—")
        lower: cython.bint = word[:1].islower()
        if self._role == _STOP:
            if chunk[0] in ",;:.!?" or not chunk.strip(")]}’”»›") or _is_face(self, chunk):
                return False
            if len(self._tokens) == 2 and cython.cast(Token, self._tokens[0]).form.isdigit():
                return False  # the number of an item
            if not lower:
                return last.form != "..." or word[:1].isupper()
            if last.form[-1] not in ".!?" or last.form.endswith(".."):
                return False
            if (
                cython.cast(Token, self._tokens[0]).form[:1].islower()
            ):  # its writer uses no capitals
                return True
            before: Token = self._tokens[max(len(self._tokens) - 2, 0)]
            return last.form == "." and self._splitter.part_of_speech(before.form) is not None
        word = word.rstrip(",;:.!?").partition("'")[0].partition("’")[0]
        capital: cython.bint = word[:1].isupper()
        if capital and self._role in (_DOUBTFUL, _ABBREVIATION):
            stem = last.form[:-1]
            counts = stem.isupper() or (
                stem.isdigit() and len(stem) < 4
            )  # an initial or an ordinal
            if self._role == _DOUBTFUL and not counts:
                return True
            is_initial = len(word) == 1 and "." in chunk
            if len(self._tokens) > 1 and not is_initial and self._splitter.opens(word):
                return True
        if not breaks or lower or self._splitter.binds(last.form):
            return False
        if line_length not in _WRAPPED:
            return True
        return chunk[0] in "-–—•*" or (
            not self._role and capital and self._splitter.is_common(word)
        )

    @cython.cfunc
    def _close(self) -> None:
        last: Token = self._tokens[-1]
        if self._role == _DOUBTFUL:
            stop: Token = new_token(".", last.end - 1, last.end, False)
            stop.space_after, last.space_after = last.space_after, False
            last.form, last.end = last.form[:-1], last.end - 1
            self._tokens.append(stop)
        self.sentences.append(self._tokens)
        self._tokens, self._role = [], 0


@cython.cfunc
def _is_face(scanner: Scanner, chunk: str) -> cython.bint:
    """Emoji belong to the sentence before them."""
    if chunk[0].isalnum() or chunk[0] in "\"'":
        return False
    return {piece[4] for piece in scanner._pieces(chunk)} <= {CLOSER}


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_blank(character: cython.Py_UCS4) -> cython.bint:
    """Control characters count as space."""
    code: cython.uint = character
    return code <= 0x20 or (code >= 0x7F and (code <= 0xA0 or is_space(character)))
