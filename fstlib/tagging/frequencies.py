"""P(label | word) from counts, for the hidden Markov model and for Brill's first guess.

A word's own counts come first. They are smoothed with two opinions multiplied together: TnT's
model of the endings of rare words, and the grammar's analyses with their weights.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from math import exp, log
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .kernel.lexicon import Word

_RARE = 10  # the words that are seen no more often than this teach about endings
_LONGEST_ENDING = 5
_ENDING_SMOOTHING = 8
_WORD_SMOOTHING = 0.7
_COST_SCALE = 0.7  # how far the grammar's weights are believed
_ENDING_POWER = 0.6  # and how far the endings are


def count(sentences: list[list[tuple[str, int]]], label_count: int) -> dict[str, Any]:
    """Each table has, under a name, its labels and their counts in turn."""
    words: dict[str, Counter[int]] = defaultdict(Counter)
    for sentence in sentences:
        for form, label in sentence:
            words[form][label] += 1
    endings: dict[str, Counter[int]] = defaultdict(Counter)
    totals: Counter[int] = Counter()
    for form, labels in words.items():
        totals.update(labels)
        for ending in _endings(form) if labels.total() <= _RARE else ():
            endings[ending].update(labels)
    return {
        "words": _flat(words),
        "endings": _flat({key: labels for key, labels in endings.items() if labels.total() > 2}),
        "totals": [totals[label] for label in range(label_count)],
    }


def _flat(table: dict[str, Counter[int]]) -> dict[str, list[int]]:
    return {key: [n for pair in sorted(table[key].items()) for n in pair] for key in sorted(table)}


def _endings(form: str) -> list[str]:
    """Shortest first, after a mark of whether the word has a capital."""
    mark = "A" if form[:1].isupper() else "a"
    return [mark + form[len(form) - n :] for n in range(min(len(form), _LONGEST_ENDING) + 1)]


class Frequencies:
    def __init__(self, stored: dict[str, Any]) -> None:
        self._words: dict[str, list[int]] = stored["words"]
        self._endings: dict[str, list[int]] = stored["endings"]
        total = sum(stored["totals"]) + len(stored["totals"])
        self._priors: list[float] = [(count + 1) / total for count in stored["totals"]]

    def weigh(self, word: Word) -> None:
        """Score each option by P(label | word), less what its analysis costs beyond the best."""
        self._weigh(word, 0)

    def weigh_as_emission(self, word: Word) -> None:
        """The same, divided by P(label)."""
        self._weigh(word, 1)

    def _weigh(self, word: Word, prior_power: int) -> None:
        odds = [o.kind.share * exp(-_COST_SCALE * min(o.cost, 30)) for o in word.options]
        chances: dict[int, float] = {}
        best: dict[int, float] = {}
        for option, each in zip(word.options, odds, strict=True):
            label = option.kind.label
            chances[label] = chances.get(label, 0) + each
            best[label] = max(best.get(label, 0), each)
        if len(chances) > 1:
            chances = self._with_counts(word, chances)
        for option, each in zip(word.options, odds, strict=True):
            label = option.kind.label
            option.score = log(
                chances[label] * each / best[label] / self._priors[label] ** prior_power
            )

    def _with_counts(self, word: Word, chances: dict[int, float]) -> dict[int, float]:
        endings = [self._endings.get(ending) for ending in _endings(word.plain)]
        general = _smoothed(endings[0], {n: self._priors[n] for n in chances}, _ENDING_SMOOTHING)
        special = general
        for counts in endings[1:]:
            special = _smoothed(counts, special, _ENDING_SMOOTHING)
        chances = {
            n: each * (special[n] / general[n]) ** _ENDING_POWER for n, each in chances.items()
        }
        total = sum(chances.values())
        chances = {label: each / total for label, each in chances.items()}
        if word.lower != word.plain and (counts := self._words.get(word.lower)):
            lower = _smoothed(counts, chances, _WORD_SMOOTHING)
            chances = {label: (each + lower[label]) / 2 for label, each in chances.items()}
        return _smoothed(self._words.get(word.plain), chances, _WORD_SMOOTHING)


def _smoothed(
    counts: list[int] | None, before: dict[int, float], weight: float
) -> dict[int, float]:
    if not counts:
        return before
    seen = dict(zip(counts[::2], counts[1::2], strict=True))
    total = sum(seen.values()) + weight
    return {label: (seen.get(label, 0) + weight * each) / total for label, each in before.items()}
