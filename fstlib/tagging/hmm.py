"""Training and opening a hidden Markov model of trigrams. See `kernel.hmm`."""

from __future__ import annotations

from collections import Counter
from math import log
from typing import TYPE_CHECKING, Any

from . import frequencies
from .kernel.hmm import EDGE, NO_STATE, Trigrams, state_of
from .kernel.lexicon import Chooser
from .kernel.weights import key_of_pair, packed

if TYPE_CHECKING:
    from .models import Model
    from .training import Lessons

Gram = tuple[int, ...]


def chooser(model: Model) -> Chooser:
    weights = model.weights("hmm", state_of(len(model.stored["inventory"]["labels"]), ""))
    return Trigrams(weights, frequencies.Frequencies(model.stored).weigh_as_emission)


def train(lessons: Lessons) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Each n-gram that occurs is stored with its whole interpolated probability."""
    trigrams: Counter[Gram] = Counter()
    sentences = lessons.labelled()
    for sentence in lessons.progress(sentences, "counting"):
        states = [EDGE, EDGE, *(state_of(label, form) for form, label in sentence), EDGE]
        trigrams.update(zip(states, states[1:], states[2:], strict=False))
    grams: Counter[Gram] = Counter()
    histories: Counter[Gram] = Counter()
    for trigram, count in trigrams.items():
        for gram in _ends(trigram):
            grams[gram] += count
            histories[gram[:-1]] += count
    lambdas = interpolation(trigrams, grams, histories)
    rows: dict[int, dict[int, float]] = {}
    for gram in grams:
        shares = [grams[end] / histories[end[:-1]] for end in _ends(gram)]
        chance = sum(weight * share for weight, share in zip(lambdas, shares, strict=False))
        key = key_of_pair(*(NO_STATE, NO_STATE, *gram)[-3:-1])
        rows.setdefault(key, {})[gram[-1]] = min(log(chance), -0.001)  # 0 means no cell
    index, cells = packed(rows, state_of(len(lessons.numbers), ""))
    counts = frequencies.count(sentences, len(lessons.numbers))
    return counts | {"lambdas": lambdas}, {"hmm.index": index, "hmm.cells": cells}


def _ends(gram: Gram) -> list[Gram]:
    return [gram[-n:] for n in range(1, len(gram) + 1)]


def interpolation(
    trigrams: Counter[Gram], grams: Counter[Gram], histories: Counter[Gram]
) -> list[float]:
    """Deleted interpolation: each trigram votes for the order that predicts it best without it."""
    votes = [1, 1, 1]
    for trigram, count in trigrams.items():
        shares = [(grams[end] - 1) / max(histories[end[:-1]] - 1, 1) for end in _ends(trigram)]
        votes[shares.index(max(shares))] += count
    return [vote / sum(votes) for vote in votes]
