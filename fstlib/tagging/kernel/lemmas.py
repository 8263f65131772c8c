"""The lemma of a word whose option is chosen, by the conventions of a model's corpus.

An analysis may go deeper than a treebank's lemma: `lider+Noun^DB+Noun+Ness` has the lemma
`liderlik` in one. So a small log-linear model chooses among the lemmas of all the word's analyses,
the word itself, and a lemma that the corpus gave it. Without a model, the analysis's own stands.
"""

from __future__ import annotations

from unicodedata import category

import cython
from cython.cimports.fstlib.tagging.kernel.lexicon import Option, Word
from cython.cimports.fstlib.tagging.kernel.token import Reading, untrack
from cython.cimports.fstlib.tagging.kernel.weights import Weights, key_of, mix
from cython.cimports.libc.math import INFINITY

HEAD_START = 1.5
"""Of the chosen analysis's own lemma."""

_head_start = cython.declare(cython.float, HEAD_START)
_CLUES = cython.declare(cython.int, 10)


class Lemmas:
    """`met` has the corpus's lemma for some words, in lower case, and their parts of speech."""

    def __init__(self, weights: Weights | None, met: dict[str, dict[str, str]]) -> None:
        self._weights, self._met = weights, met

    def _candidates(self, word: Word, chosen: Option) -> list:
        """Lemmas and their sources in turn: an option, or a number. The chosen one is first."""
        found = [chosen.lemma, chosen]
        option: Option
        for option in word.analyses:
            # A word that is only spelt alike has no say: `sana`, to you, is not from `san`.
            uninflected = len(word.lower) in (len(option.lemma), len(chosen.lemma))
            if (
                uninflected or option.kind.inflects_like(chosen.kind)
            ) and option.lemma not in found:
                found += option.lemma, option
        others = [word.lower, None, None, None]
        if word.plain is not word.lower:
            others[1] = word.plain
            if chosen.lemma[:1] == word.lower[:1]:
                others[2] = word.plain[:1] + chosen.lemma[1:]
        if word.lower in self._met:
            others[3] = self._met[word.lower].get(chosen.kind.upos)
        for source in range(4):
            if others[source] is not None and others[source] not in found:
                found += others[source], source
        return found

    def clues(self, word: Word, chosen: Option) -> dict[str, list[int]]:
        """The keys of each candidate's weights."""
        keys = cython.declare(cython.uint[10])
        found = self._candidates(word, chosen)
        clues = {}
        for i in range(0, len(found), 2):
            _find_clues(word, chosen, found[i], found[i + 1], keys)
            clues[found[i]] = [keys[n] for n in range(_CLUES)]
        return clues

    def reading(self, word: Word, option: Option) -> Reading:
        if option.reading is not None:
            return option.reading
        reading: Reading = Reading.__new__(Reading)
        kind = option.kind
        reading.analysis, reading.lemma = option.analysis, option.lemma
        reading.upos, reading.xpos = kind.upos, kind.xpos
        reading.feats = kind.shape.feats_as(kind.upos) if kind.feats is None else kind.feats
        if option.analysis is None and kind.upos not in ("PUNCT", "SYM"):
            reading.upos = _of_sign(word.plain) or kind.upos
        weights: Weights = self._weights
        found = [] if weights is None else self._candidates(word, option)
        keys = cython.declare(cython.uint[10])
        source: object = option
        best: cython.float = -INFINITY
        for i in range(0, len(found) if len(found) > 2 else 0, 2):
            _find_clues(word, option, found[i], found[i + 1], keys)
            score: cython.float = 0 if i else _head_start
            for n in range(_CLUES):
                score += weights.at(weights.row(keys[n]), 0)
            if score > best:
                best, reading.lemma, source = score, found[i], found[i + 1]
        # As the noun `satış`, a word does not have the features of `sat+Verb^DB+Noun+Inf3`.
        if kind.feats is None and source is not option and isinstance(source, Option):
            shape = source.kind.shape
            if shape.upos == kind.upos != kind.shape.upos:
                reading.feats = shape.feats
        option.reading = reading
        untrack(reading)
        return reading


@cython.cfunc
def _of_sign(form: str) -> str:
    """An emoji, say, is no name, even if neither the grammar nor the corpus has one."""
    sorts = {category(character)[0] for character in form}
    return "" if sorts & {"L", "N"} else "SYM" if "S" in sorts else "PUNCT" if "P" in sorts else ""


@cython.cfunc
def _find_clues(
    word: Word, chosen: Option, lemma: str, source: object, keys: cython.p_uint
) -> None:
    own, key = chosen.kind, key_of(lemma)
    other: Option = chosen
    relation: cython.uint = (len(lemma) > len(chosen.lemma)) + 2 * (len(lemma) < len(chosen.lemma))
    relation += 4 * lemma[:1].isupper()
    if not isinstance(source, Option):
        relation += 64 * (1 + cython.cast(cython.uint, source))
    elif source is not chosen:
        other = source
        relation += 8 + 16 * own.inflects_like(other.kind) + 32 * other.kind.guessed
    deeper = own if len(chosen.lemma) <= len(lemma) else other.kind
    dearer: cython.int = cython.cast(cython.int, max(-6, min(other.cost - chosen.cost, 6)) / 2)
    derived: cython.uint = mix(relation, deeper.first_derivation)
    keys[0] = mix(relation, own.guessed)
    keys[1] = mix(mix(relation, own.tag_key), word.plain is word.lower)
    keys[2] = mix(mix(mix(relation, own.outline), other.kind.outline), own.tag_key)
    keys[3] = derived
    keys[4] = mix(derived, dearer)
    keys[5] = mix(derived, cython.cast(cython.int, other.weight / 2))
    keys[6] = mix(relation, dearer)
    keys[7] = key
    keys[8] = mix(key, key_of(chosen.lemma))
    keys[9] = mix(mix(key, key_of(word.lower)), own.tag_key)
    for i in range(_CLUES):
        keys[i] = mix(i, keys[i])
