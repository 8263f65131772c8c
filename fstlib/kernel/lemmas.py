"""The lemma and the search key of a word, without making its analyses into Python objects.

A key is the lemma of the likeliest analysis, whatever the case of the word, in lower case. The
grammar's `Keys` transducer may then lead from that lemma to a shorter one: `Compressions` has the
lemma `compression`, and the key `compress`.
"""

from __future__ import annotations

import cython
from cython.cimports.cpython.unicode import (
    PyUnicode_CheckExact,
    PyUnicode_DATA,
    PyUnicode_DecodeUTF8,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from cython.cimports.fstlib.kernel.layout import END, NO_STOP
from cython.cimports.fstlib.kernel.query import Buffer, Query
from cython.cimports.fstlib.kernel.speller import Speller
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcmp, memset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..facts import Facts

_WHOLE = cython.declare(cython.uint, 1)  # as a target: a tag ends here


class Lemmatizer:
    def __init__(self, speller: Speller, keys: Speller | None, facts: Facts) -> None:
        self.speller, self._keys, self._facts = speller, keys, facts
        self._margin = facts.stem_margin
        self.slack = INFINITY if facts.negative_weights else 0  # a dear path may still win then
        speller.index_capitals()
        self._tags = Buffer()  # a trie with a row of 256 targets for each state
        self._add_state()
        for tag in sorted(facts.tag_names, key=len):
            self._add_tag(tag.encode())

    def _add_state(self) -> cython.uint:
        memset(self._tags.reserve(4 * 256), 0, 4 * 256)
        self._tags.size += 4 * 256
        return self._tags.size // 4 - 256

    def _add_tag(self, tag: bytes) -> cython.int:
        """Only its start is kept, if that is a tag already."""
        state: cython.uint = 0
        for byte in tag[:-1]:
            slot: cython.uint = state + byte
            state = cython.cast(cython.p_uint, self._tags.data)[slot] or self._add_state()
            if state == _WHOLE:
                return 0
            cython.cast(cython.p_uint, self._tags.data)[slot] = state
        cython.cast(cython.p_uint, self._tags.data)[state + tag[-1]] = _WHOLE
        return 0

    def _lemma_size(self, text: cython.p_char, size: cython.size_t) -> cython.size_t:
        """The bytes of an analysis before its first tag."""
        targets = cython.cast(cython.p_uint, self._tags.data)
        spelt = cython.cast(cython.p_uchar, text)
        for end in range(size):
            state: cython.uint = targets[spelt[end]]
            at: cython.size_t = end + 1
            while state and state != _WHOLE and at < size:
                state = targets[state + spelt[at]]
                at += 1
            if state == _WHOLE:
                return end
        return size

    def lemma(self, query: Query) -> Any:
        """Of the first result, which there must be."""
        size = self._lemma_size(query.results.text, query.results.length)
        text = PyUnicode_DecodeUTF8(query.results.text, size or query.results.length, "replace")
        return text if size else self._facts.lemma(text)

    def key(self, query: Query, word: object) -> Any:
        """Of the word that the query has read, which is itself the key of many."""
        plain: cython.bint = not query.traits and PyUnicode_CheckExact(word)
        length = query.length
        query.slack = self.slack + self._margin
        self.speller.answer_in_any_case(query)
        if query.count > 1:
            self._choose(query)
        elif query.count:
            query.results.text = query.texts.data
        if query.count and not self._cut_to_lemma(query):
            plain = False
            lemma = self.lemma(query)
            size = PyUnicode_GET_LENGTH(lemma)
            if size > self.speller.max_length:
                return lemma
            kind, data = PyUnicode_KIND(lemma), PyUnicode_DATA(lemma)
            self.speller.read(query.sheet, kind, data, size, NO_STOP)
            self.speller.select(query, query.sheet, 0)
            self.speller.lower(query)
        if self._keys is not None:
            query.bound = INFINITY
            self._keys.answer(query)
            if query.count:
                return PyUnicode_DecodeUTF8(query.results.text, query.results.length, "replace")
        if plain and query.length == length:
            return word
        start: cython.size_t = query.offsets[0]
        end: cython.size_t = query.offsets[query.length]
        return PyUnicode_DecodeUTF8(query.encoded + start, end - start, "replace")

    def _choose(self, query: Query) -> cython.int:
        """A word that is a known lemma gets the grammar's margin, and a tie goes to the longer."""
        start: cython.size_t = query.offsets[0]
        length: cython.size_t = query.offsets[query.length] - start
        for i in range(query.count):
            text: cython.p_char = query.texts.data + query.results[i].start
            size = self._lemma_size(text, query.results[i].length)
            plain: cython.bint = size == length and not memcmp(text, query.encoded + start, size)
            query.results[i].weight -= self._margin * (plain and not query.guessed) + 1e-6 * size
        query.sort()
        return 0

    def _cut_to_lemma(self, query: Query) -> cython.bint:
        """Most lemmas are the start of their word, which then needs no reading again."""
        size = self._lemma_size(query.results.text, query.results.length)
        start: cython.size_t = query.offsets[0]
        if not 0 < size <= query.offsets[query.length] - start:
            return False
        if memcmp(query.results.text, query.encoded + start, size):
            return False
        while query.offsets[query.length] > start + size:
            query.length -= 1
        query.symbols[query.length] = END
        return True
