"""Learning a corpus's lemmas, given the options that the trained method chooses for its words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from math import exp, sqrt
from random import Random

from .kernel.lemmas import HEAD_START, Lemmas
from .kernel.lexicon import Option, Word
from .kernel.weights import packed

_EPOCHS = 6
_RATE = 0.2
_LEAST_WEIGHT = 0.02

Seen = Mapping[tuple[Word, Option, str], int]
"""How often a word had a chosen option and a lemma."""


def learn(
    seen: Seen, loose: Callable[[str], str], seed: int
) -> tuple[dict[str, dict[str, str]], tuple[bytes, bytes]]:
    """What `Lemmas` takes: the lemmas that only the corpus knows, and packed weights."""
    met = _met(seen, loose)
    lemmas = Lemmas(None, met)
    examples = []
    for (word, option, lemma), count in seen.items():
        clues = lemmas.clues(word, option)
        right = [each == lemma for each in clues]
        if not any(right):
            right = [loose(each) == loose(lemma) for each in clues]
        if any(right) and not all(right):
            examples += [(list(clues.values()), right)] * round(sqrt(count))
    weights: dict[int, float] = defaultdict(float)
    squares: dict[int, float] = defaultdict(float)
    shuffler = Random(seed)
    for _ in range(_EPOCHS):
        for candidates, right in shuffler.sample(examples, len(examples)):
            scores = [sum(map(weights.__getitem__, keys)) for keys in candidates]
            scores[0] += HEAD_START
            best = max(scores)
            odds = [exp(score - best) + 1e-30 for score in scores]
            total, wanted = sum(odds), sum(o for o, good in zip(odds, right, strict=True) if good)
            for keys, each, good in zip(candidates, odds, right, strict=True):
                slope = good * each / wanted - each / total
                for key in keys if abs(slope) > 0.005 else ():
                    squares[key] += slope * slope
                    weights[key] += _RATE * slope / sqrt(squares[key] + 0.5)
    return met, packed({k: {0: w} for k, w in weights.items() if abs(w) >= _LEAST_WEIGHT}, 1)


def _met(seen: Seen, loose: Callable[[str], str]) -> dict[str, dict[str, str]]:
    """The lemmas that a corpus gives again and again to words that the grammar lacks in that class.

    Where the grammar has the word, another lemma is more likely the corpus's mistake.
    """
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (word, option, lemma), count in seen.items():
        shape, upos = option.kind.shape, option.kind.upos
        offered = loose(lemma) in map(loose, [word.lower, *(o.lemma for o in word.analyses)])
        lacking = shape.guessed or upos not in (shape.upos, shape.root)
        counts[word.lower, upos][lemma if lacking and not offered and lemma.isalpha() else ""] += (
            count
        )
    met: dict[str, dict[str, str]] = {}
    for (lower, upos), lemmas in sorted(counts.items()):
        [(lemma, count)] = lemmas.most_common(1)
        if lemma and count > max(2, lemmas.total() / 2):
            met.setdefault(lower, {})[upos] = lemma
    return met
