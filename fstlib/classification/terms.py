"""The terms of a text, and their weights.

A word gives a term of each chosen kind: `Mice` gives `lemmas mouse` and `words mice`, and among a
text's first words, which tend to name its subject, `opening mouse` too. The lemma is the likeliest
out of context, so that it can be remembered.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..morphology import Morphology
from ..words import folded, words_of

KINDS = ("lemmas", "stems", "words", "opening")
OPENING_WORDS = 30
_UNSEEN_DOCUMENTS = 0.25  # in each label, so that a rare term proves little
_REMEMBERED_WORDS = 1 << 18


class Terms:
    def __init__(self, morphology: Morphology, kinds: Sequence[str]) -> None:
        lemma = morphology.lemmatize
        makers: dict[str, Callable[[str], str]]
        makers = {"lemmas": lemma, "stems": morphology.stem, "words": str, "opening": lemma}

        @lru_cache(_REMEMBERED_WORDS)
        def of_word(word: str, opens: bool = True) -> tuple[str, ...]:
            chosen = (kind for kind in kinds if opens or kind != "opening")
            return tuple(f"{kind} {folded(morphology, makers[kind](word))}" for kind in chosen)

        self.of_word = of_word

    def occurrences(self, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each word with its terms."""
        for place, word in enumerate(words_of(text)):
            yield word, self.of_word(word, place < OPENING_WORDS)

    def counted(self, text: str) -> Counter[str]:
        return Counter([term for _, terms in self.occurrences(text) for term in terms])


def bare(term: str) -> str:
    """Without its kind."""
    return term.partition(" ")[2]


def inverse_frequencies(documents_with: NDArray[np.int64], documents: int) -> NDArray[np.float32]:
    return (1 + np.log((1 + documents) / (1 + documents_with))).astype(np.float32)


def concentrations(
    documents_with: NDArray[np.float64], sizes: NDArray[np.intp]
) -> NDArray[np.float64]:
    """For each term, 1 less its entropy over the labels: 0 if it is as common in one as in another.

    `documents_with` has a row for each label, whose documents `sizes` counts.
    """
    shares = documents_with * (sizes.mean() / sizes)[:, None] + _UNSEEN_DOCUMENTS
    shares /= shares.sum(axis=0)
    entropies: NDArray[np.float64] = -(shares * np.log(shares)).sum(axis=0) / np.log(len(sizes))
    return np.maximum(1 - entropies, 0)


def weighted(counts: NDArray[np.floating], scales: NDArray[np.float32]) -> NDArray[np.float64]:
    """One document's vector: the logarithm of each count, times its scale, at a length of 1."""
    values: NDArray[np.float64] = (1 + np.log(counts, dtype=np.float64)) * scales
    return values / (float(np.sqrt(values @ values)) or 1)
