"""Brill's transformation-based method (1995): a first guess, and rules that mend it in turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import frequencies
from .kernel.lexicon import Chooser, Lexicon, Word

if TYPE_CHECKING:
    from .models import Model
    from .training import Lessons

_FOLDS = 5


class FirstGuess(Chooser):
    """Each word's likeliest label."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self._weigh = frequencies.Frequencies(stored).weigh

    def prepare(self, word: Word) -> None:
        self._weigh(word)


def chooser(model: Model) -> Chooser:
    return FirstGuess(model.stored)


def train(lessons: Lessons) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Each fifth of the corpus is guessed from the rest, so it has the mistakes of new text."""
    from .transformations import learn

    sentences, labels = lessons.labelled(), len(lessons.numbers)
    inventory = lessons.inventory()
    guessed = []
    for fold in range(_FOLDS):
        start, end = (len(sentences) * n // _FOLDS for n in (fold, fold + 1))
        others = frequencies.count(sentences[:start] + sentences[end:], labels)
        lexicon = Lexicon(lessons.grammar, inventory, FirstGuess(others), False)
        guessed += [
            [(lexicon.word(form), label) for form, label in s] for s in sentences[start:end]
        ]
    rules = learn(guessed, inventory.labels, lessons.progress)
    return frequencies.count(sentences, labels) | {"rules": rules}, {}
