"""Writing a word with its analyses as a lexical unit of Apertium or a cohort of VISL CG-3.

An analysis is cut into tags and text, by longest match in a trie of the tags' bytes. Text between
tags opens another word, so `gel+Verb mi+Ques` is two. Apertium joins them as `gel<Verb>+mi<Ques>`.
In a cohort the last is the reading, and each one before it a sub-reading.
"""

import cython
from cython.cimports.fstlib.kernel.query import Buffer, Query
from cython.cimports.fstlib.kernel.readings import Piece
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import memcpy

from array import array  # isort: skip

_END = cython.declare(cython.int, 0)
_TEXT = cython.declare(cython.int, 1)
_TAG = cython.declare(cython.int, 2)
_OWN_TAG = cython.declare(cython.int, 3)  # one that the grammar already spells as Apertium does

# A node has the next node for each byte, and then the kind, start and length of a tag's name.
_NODE = cython.declare(cython.int, 259)


class Readings:
    """Collects `output`. `tags` has the name to print for each tag."""

    def __init__(self, tags: dict[str, str], cohorts: bool) -> None:
        self.output, self._pieces, self._cohorts = Buffer(), Buffer(), cohorts
        self.output.reserve(0)
        for byte in b"\\" if cohorts else b"[]{}^$/\\@<>":
            self._reserved[byte] = True
        empty = array("i", [0]) * _NODE
        trie, names = empty[:], bytearray()
        for tag, name in tags.items():
            node = 0
            for byte in tag.encode():
                if not trie[node + byte]:
                    trie[node + byte] = len(trie)
                    trie += empty
                node = trie[node + byte]
            kind = _OWN_TAG if tag.startswith("<") else _TAG
            trie[node + 256 : node + _NODE] = array("i", [kind, len(names), len(name.encode())])
            names += name.encode()
        self._trie, self._names = trie.tobytes(), bytes(names)
        self._nodes = cython.cast(cython.pointer[int32_t], cython.cast(cython.p_char, self._trie))
        self._spelt = self._names

    def raw(self, text: cython.p_const_char, length: cython.size_t) -> cython.int:
        memcpy(self.output.reserve(length), text, length)
        self.output.size += length
        return 0

    def blank(self, text: cython.p_char, length: cython.size_t, escaped: cython.bint) -> cython.int:
        """A character between words."""
        if escaped:
            self.raw(b"\\", 1)
            return self.raw(text, length)
        return self._text(text, length)

    def word(self, text: cython.p_char, length: cython.size_t, query: Query) -> cython.int:
        """A word with the query's results. With none, it is marked as unknown."""
        if self._cohorts:
            self.raw(b'"<', 2)
            self.raw(text, length)
            self.raw(b'>"\n', 3)
            for i in range(query.count):
                self._cohort_reading(self._cut(query.results[i].text, query.results[i].length))
            if not query.count:
                self.raw(b'\t"*', 3)
                self._text(text, length)
                self.raw(b'"\n', 2)
            return 0
        self.raw(b"^", 1)
        self._text(text, length)
        for i in range(query.count):
            self._unit_reading(self._cut(query.results[i].text, query.results[i].length))
        if not query.count:
            self.raw(b"/*", 2)
            self._text(text, length)
        return self.raw(b"$", 1)

    def _text(self, text: cython.p_char, length: cython.size_t) -> cython.int:
        start = self.output.reserve(2 * length)
        at = start
        for i in range(length):
            at[0] = b"\\"
            at += self._reserved[cython.cast(cython.uchar, text[i])]
            at[0] = text[i]
            at += 1
        self.output.size += at - start
        return 0

    def _cut(self, text: cython.p_char, length: cython.size_t) -> cython.pointer[Piece]:
        """The pieces of an analysis, and one of the kind _END."""
        self._pieces.size = 0
        start: cython.size_t = 0
        at: cython.size_t = 0
        while at < length:
            node: cython.pointer[int32_t] = self._nodes
            tag: cython.pointer[int32_t] = cython.NULL
            end: cython.size_t = at + 1
            for ahead in range(at, length):
                node = self._nodes + node[cython.cast(cython.uchar, text[ahead])]
                if node == self._nodes:
                    break
                if node[256]:
                    tag, end = node + 256, ahead + 1
            if tag:
                if at > start:
                    self._add(text + start, at - start, _TEXT)
                self._add(self._spelt + tag[1], tag[2], tag[0])
                start = end
            at = end
        if length > start:
            self._add(text + start, length - start, _TEXT)
        self._add(text, 0, _END)
        pieces = cython.cast(cython.pointer[Piece], self._pieces.data)
        piece = pieces
        has_lemma: cython.bint = False
        while piece.kind != _END:
            if piece.kind == _TEXT:
                piece.opens = has_lemma and _opens_word(piece)
                has_lemma = True
            piece += 1
        return pieces

    def _add(self, text: cython.p_char, length: cython.size_t, kind: cython.int) -> cython.int:
        piece = cython.cast(cython.pointer[Piece], self._pieces.reserve(cython.sizeof(Piece)))
        piece[0] = Piece(text, length, kind, False)
        self._pieces.size += cython.sizeof(Piece)
        return 0

    def _unit_reading(self, piece: cython.pointer[Piece]) -> cython.int:
        self.raw(b"/", 1)
        while piece.kind != _END:
            if piece.kind == _OWN_TAG:
                self.raw(b"<", 1)
                self.raw(piece.text, piece.length)
                self.raw(b">", 1)
            elif piece.kind == _TAG:
                self.raw(b"<", 1)
                self._text(piece.text, piece.length)
                self.raw(b">", 1)
            elif piece.opens and piece[-1].kind == _TAG:
                self.raw(b"+", 1)
                self._text(piece.text + _joiner(piece), piece.length - _joiner(piece))
            else:
                self._text(piece.text, piece.length)
            piece += 1
        return 0

    def _cohort_reading(self, pieces: cython.pointer[Piece]) -> cython.int:
        end: cython.Py_ssize_t = self._pieces.size // cython.sizeof(Piece) - 1
        depth: cython.int = 0
        while end or not depth:
            start: cython.Py_ssize_t = max(end - 1, 0)
            while start and not pieces[start].opens:
                start -= 1
            depth += 1
            for _ in range(depth):
                self.raw(b"\t", 1)
            self.raw(b'"', 1)
            for i in range(start, end):
                if pieces[i].kind == _TEXT:
                    skipped = _joiner(pieces + i)
                    self._text(pieces[i].text + skipped, pieces[i].length - skipped)
            self.raw(b'"', 1)
            for i in range(start, end):
                if pieces[i].kind != _TEXT:
                    self.raw(b" ", 1)
                    self.raw(pieces[i].text, pieces[i].length)
            self.raw(b"\n", 1)
            end = start
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _opens_word(piece: cython.pointer[Piece]) -> cython.bint:
    """Of text after a tag. The invariable part of `take<vblex># out` belongs to its lemma."""
    if piece.length > 1 and piece.text[0] == b"+":
        return True
    invariable: cython.bint = piece.length > 1 and piece.text[0] == b"#" and piece.text[1] == b" "
    return piece[1].kind != _END and not invariable


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _joiner(piece: cython.pointer[Piece]) -> cython.size_t:
    """The length of what joins a word to the one before."""
    first: cython.char = piece.text[0]
    return piece.opens and (first == b"+" or first == b"#" or first == b" ")
