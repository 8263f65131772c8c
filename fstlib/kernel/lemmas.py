"""The lemma and the search key of a word, without making its analyses into Python objects.

A key is the lemma of the likeliest analysis, whatever the case of the word, in lower case. The
grammar's `Keys` transducer may then lead from that lemma to a shorter one: `Compressions` has the
lemma `compression`, and the key `compress`.
"""

from __future__ import annotations

import cython
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_DecodeUTF8,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from cython.cimports.fstlib.kernel.layout import END, NO_STOP
from cython.cimports.fstlib.kernel.query import Query
from cython.cimports.fstlib.kernel.speller import Speller
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcmp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..facts import Facts


class Lemmatizer:
    def __init__(self, speller: Speller, keys: Speller | None, facts: Facts) -> None:
        self.speller, self._keys, self._facts = speller, keys, facts
        self._margin = facts.stem_margin
        speller.index_capitals()
        self._tags: list[list[bytes]] = [[] for _ in range(256)]  # by their second byte
        for tag in facts.symbols[facts.first_tag : facts.first_flag]:
            spelt: bytes = tag.encode()
            self._tags[spelt[1]].append(spelt)

    def _is_tag(self, text: cython.p_char, size: cython.size_t) -> cython.bint:
        tag: bytes
        for tag in cython.cast(list, self._tags[cython.cast(cython.uchar, text[1])]):
            if len(tag) <= size and not memcmp(text, cython.cast(cython.p_char, tag), len(tag)):
                return True
        return False

    def _lemma_size(self, text: cython.p_char, size: cython.size_t) -> cython.size_t:
        """The bytes of an analysis before its first tag."""
        end: cython.size_t = 0
        while end < size and not (text[end] in b"+^<" and self._is_tag(text + end, size - end)):
            end += 1
        return end

    def lemma(self, query: Query) -> Any:
        """Of the first result, which there must be."""
        size = self._lemma_size(query.results.text, query.results.length)
        text = PyUnicode_DecodeUTF8(query.results.text, size or query.results.length, "replace")
        return text if size else self._facts.lemma(text)

    def key(self, query: Query) -> Any:
        """Of the word that the query has read."""
        query.slack = self._margin
        self.speller.answer_in_any_case(query)
        self._choose(query)
        if query.count and not self._cut_to_lemma(query):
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
        start: cython.size_t = query.offsets[0]
        end: cython.size_t = query.offsets[query.length]
        return PyUnicode_DecodeUTF8(query.encoded + start, end - start, "replace")

    def _choose(self, query: Query) -> cython.int:
        """A word that is a known lemma gets the grammar's margin, and a tie goes to the longer."""
        start: cython.size_t = query.offsets[0]
        length: cython.size_t = query.offsets[query.length] - start
        for i in range(query.count if query.count > 1 else 0):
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
