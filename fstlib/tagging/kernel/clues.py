"""What the CRF sees: the clues at a word, as rows of weights, and an option's parts, as columns.

A clue is something like a word's last three letters, or the next word's first analysis. A part is
something that an option says, such as NOUN or `+Acc`. Nothing here knows a language.

Stored models hold the keys that are made here, so a change to a clue is a new format of model.
"""

from __future__ import annotations

import cython
from cython.cimports.fstlib.kernel.inline import prefetch
from cython.cimports.fstlib.tagging.kernel.clues import JOINT_ROWS
from cython.cimports.fstlib.tagging.kernel.lexicon import (
    KIND_ROWS,
    MAX_PARTS,
    NEAR_ROWS,
    OPTION_ROWS,
    WORD_ROWS,
    Kind,
    Option,
    Word,
)
from cython.cimports.fstlib.tagging.kernel.weights import Weights, key_of, key_of_part, mix
from cython.cimports.libc.math import log2f
from cython.cimports.libc.string import memcpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Clues:
    """`column` numbers a part, or gives None. Each `style` of annotation has some own clues."""

    def __init__(
        self, weights: Weights | None, column: Callable[[str], int | None], style: int = 0
    ) -> None:
        self.weights, self._column, self._style = weights, column, style
        kind: Kind = Kind.__new__(Kind)
        self._describe(kind, ["edge"], [], ["edge"])
        option: Option = Option(kind, None, "", 0)
        option.next_row = self._row(mix(1, 0))
        self.edge = Word("", "", "")  # stands on both sides of a sentence
        self.edge.options = [option]
        self._find_of_word(self.edge)

    def _describe(self, kind: Kind, wide: list, narrow: list, clues: list) -> cython.int:
        """`wide` parts go with every clue, and `narrow` ones only with those of the word itself."""
        parts = [n for n in map(self._column, wide) if n is not None]
        kind.context_parts = min(len(parts), MAX_PARTS)
        parts += [n for n in map(self._column, ["", *narrow]) if n is not None]
        kind.row_count = min(len(clues), KIND_ROWS)
        for i in range(kind.row_count):
            kind.rows[i] = self._row(mix(2, key_of(clues[i])))
        for i in range(min(len(parts), MAX_PARTS)):
            kind.parts[i] = parts[i]
        kind.part_count = min(len(parts), MAX_PARTS)
        return 0

    def find_own(self, word: Word) -> cython.int:
        """Fill in the rows of a word and of its options."""
        self._find_of_word(word)
        before: Option = self.edge.options[0]
        option: Option
        for option in word.options:
            kind = option.kind
            if not kind.part_count:
                wide, narrow, clues = kind.shape.parts(kind)
                self._describe(kind, wide, narrow, clues)
            if option.analysis is before.analysis is not None:
                memcpy(option.rows, before.rows, cython.sizeof(option.rows))
            elif len(word.options) > 1:
                self._find_of_analysis(word, option)
            option.rows[0] = self._row(mix(3, cython.cast(cython.int, 20 - log2f(kind.share))))
            option.next_row = self._row(mix(mix(1, word.key), kind.tag_key))
            before = option
        return 0

    def _find_of_word(self, word: Word) -> cython.int:
        lower, size = word.lower, len(word.lower)
        word.key, word.shape = key_of(lower), _shape(word.plain)
        outline: cython.uint = 0
        last_tag: cython.uint = 0
        option: Option
        for option in word.analyses:
            if not word.readings:
                word.first, word.verb = option.kind.ending, option.kind.verb
                word.lemma = key_of(option.lemma)
                outline, last_tag = option.kind.outline, option.kind.last_tag
            if option.cost < 5:
                word.readings += option.kind.ending
        keys = cython.declare(cython.uint[16])
        keys = [
            self._style,
            mix(self._style, word.key),
            mix(self._style, word.readings),
            0,
            word.key,
            word.shape,
            word.readings,
            mix(word.key, word.shape),
            mix(word.first, word.shape),
            mix(min(size, 10), word.shape),
            key_of_part(lower, size - 1, size),
            key_of_part(lower, size - 2, size),
            key_of_part(lower, size - 3, size),
            key_of_part(lower, size - 4, size),
            key_of_part(lower, 0, 2),
            key_of_part(lower, 0, 4),
        ]
        if len(word.options) > 1:
            self._find_rows(keys, WORD_ROWS, 10, word.rows)
        keys = [
            word.key, word.first, word.shape, outline,  # as the word before
            word.key, word.first, word.readings, word.lemma, outline,  # as the word after
            word.key, word.first,  # two before
            word.key, word.first, outline,  # two after
            last_tag, 0,  # two to four before
        ]  # fmt: skip
        self._find_rows(keys, NEAR_ROWS, 30, word.near)
        return 0

    def _find_of_analysis(self, word: Word, option: Option) -> cython.int:
        """Its lemma and its weight, and how it differs from the word's other analyses."""
        lemma, kind = option.lemma, option.kind
        longest = len(lemma)
        depth: cython.uint = 0  # of the same word, taken further apart or less far
        rival: cython.uint = 0
        other: Option
        for other in word.analyses:
            if other.analysis is not option.analysis:
                longest = max(longest, len(other.lemma))
                rival = rival or other.kind.outline + other.kind.ending
                if not depth and len(other.lemma) != len(lemma) and kind.inflects_like(other.kind):
                    deeper = other.kind if len(other.lemma) < len(lemma) else kind
                    depth = mix(deeper is kind, deeper.first_derivation)
        spelling: cython.uint = kind.guessed + 2 * (len(lemma) == len(word.lower))
        spelling += 4 * (len(lemma) > 0 and lemma[0].isupper())
        key: cython.uint = key_of(lemma)
        keys = cython.declare(cython.uint[8])
        keys = [
            key,
            mix(self._style, key),
            mix(kind.guessed, cython.cast(cython.uint, min(option.cost, 10) + 0.75)),
            mix(kind.guessed, cython.cast(cython.uint, max(0, min(option.weight + 0.5, 14)))),
            mix(spelling, word.shape),
            mix(mix(self._style, spelling), min(longest - len(lemma), 4)),
            mix(self._style, depth),
            rival,
        ]
        self._find_rows(keys, OPTION_ROWS - 1, 50, option.rows + 1)
        return 0

    def casing(self, words: list) -> cython.uint:
        """How many fifths of a sentence's words have a capital, and whether the first one has."""
        capitals: cython.Py_ssize_t = 0
        word: Word
        for word in words:
            capitals += word.lower is not word.plain
        word = words[0]
        fifths: cython.uint = 5 * capitals // len(words)
        return mix(mix(fifths, word.lower is not word.plain), min(len(words), 4))

    def find_context(
        self, words: list, at: cython.Py_ssize_t, casing: cython.uint, rows: cython.p_uint
    ) -> cython.int:
        """Write the CONTEXT_ROWS rows that a word's neighbours give it."""
        size = len(words)
        word: Word = words[at]
        before: Word = words[at - 1] if at > 0 else self.edge
        earlier: Word = words[at - 2] if at > 1 else self.edge
        after: Word = words[at + 1] if at + 1 < size else self.edge
        later: Word = words[at + 2] if at + 2 < size else self.edge
        verb: cython.uint = 0
        for i in range(at + 1, min(size, at + 8)):
            if cython.cast(Word, words[i]).verb:
                verb = cython.cast(Word, words[i]).lemma
                break
        memcpy(rows, before.near, 4 * 4)
        memcpy(rows + 4, after.near + 4, 4 * 5)
        memcpy(rows + 9, earlier.near + 9, 4 * 2)
        memcpy(rows + 11, later.near + 11, 4 * 3)
        for i in range(2, 5):
            rows[12 + i] = cython.cast(Word, words[at - i] if at >= i else self.edge).near[14]
        for i in range(17):
            if self.weights is not None:
                prefetch(self.weights.cells + rows[i])
        keys = cython.declare(cython.uint[9])
        keys = [
            mix(before.key, word.key),
            mix(word.key, after.key),
            mix(word.key, after.readings),
            mix(word.readings, after.first),
            mix(word.readings, before.first),
            mix(after.first, later.first),
            mix(mix(before.shape, word.shape), after.shape),
            mix(mix(casing, at == 0), word.shape),
            verb,
        ]
        self._find_rows(keys, JOINT_ROWS, 60, rows + 17)
        return 0

    def _find_rows(
        self, keys: cython.p_uint, count: cython.int, first: cython.uint, rows: cython.p_uint
    ) -> cython.void:
        """The clues are told apart by numbers from `first`. All are fetched from memory at once."""
        for i in range(count):
            rows[i] = mix(first + i, keys[i])
        if self.weights is not None:
            for i in range(count):
                prefetch(self.weights.slots + (rows[i] & self.weights.mask))
            for i in range(count):
                rows[i] = self.weights.row(rows[i])
                prefetch(self.weights.cells + rows[i])


@cython.cfunc
@cython.exceptval(check=False)
def _shape(text: str) -> cython.uint:
    """`Xx` for Ankara and `d.d` for 3.14: the first few runs of like characters."""
    key: cython.uint = 0
    last: cython.uint = 0
    runs: cython.int = 0
    character: cython.Py_UCS4
    for character in text:
        sort: cython.uint = character
        if character.isalpha():
            sort = 1 if character.isupper() else 2
        elif character.isdigit():
            sort = 3
        if sort != last and runs < 5:
            key, last, runs = mix(key, sort), sort, runs + 1
    return key
