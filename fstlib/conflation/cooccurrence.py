"""How much more often than by chance two words of one class stand near each other: the em score.

    em(a, b) = max(0, (n_ab - k * n_a * n_b) / (n_a + n_b))

n_a counts a word, and n_ab the pairs of places of a and b that are less than a window apart in one
document. k is the share of all pairs of places of different words that are so near. The paper
estimates it from a sample, and here it is exact. Only pairs within a class are ever listed.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

_BATCH_WORDS = 200_000
_BITS = 32  # a pair of words is one number, with the lower word's number in its upper half


@dataclass(frozen=True)
class StemClass:
    """The words of one stem, commonest first. `scores` has each em above 0, by their places."""

    stem: str
    words: list[str]
    counts: list[int]
    scores: dict[tuple[int, int], float]


def scored_classes(
    documents: Iterable[Sequence[str]], stem: Callable[[str], str], window: int
) -> list[StemClass]:
    """The classes of more than one word, by their stems. It reads the documents once."""
    tally = _Tally(stem, window)
    batch: list[Sequence[str]] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document) + 1
        if size >= max(_BATCH_WORDS, len(tally.counts)):
            tally.add(batch)
            batch, size = [], 0
    tally.add(batch)
    return tally.classes()


class _Tally:
    def __init__(self, stem: Callable[[str], str], window: int) -> None:
        self._stem, self._window = stem, window
        self._numbers: dict[str, int] = {}
        self._stems: dict[str, int] = {}
        self._class_of: list[int] = []
        self._together: Counter[int] = Counter()
        self._near_pairs = 0  # of different words, whatever their classes
        self.counts = np.zeros(0, np.int64)

    def _enter(self, word: str) -> int:
        self._class_of.append(self._stems.setdefault(self._stem(word), len(self._stems)))
        return self._numbers.setdefault(word, len(self._numbers))

    def add(self, documents: list[Sequence[str]]) -> None:
        known = self._numbers
        words = np.array(
            [known[w] if w in known else self._enter(w) for each in documents for w in each],
            np.int64,
        )
        counts = np.bincount(words, minlength=len(known))
        counts[: len(self.counts)] += self.counts
        self.counts = counts

        lengths = np.array([len(each) for each in documents], np.int64)
        places = np.arange(len(words))
        ends = np.repeat(np.cumsum(lengths), lengths)
        horizons = np.minimum(places + min(self._window, len(words)), ends)
        self._near_pairs += int((horizons - places - 1).sum())

        # In the order of classes, the near words of a word's class come right after it.
        classes = np.array(self._class_of, np.int64)[words]
        places = np.argsort(classes, kind="stable")
        words, classes, horizons = words[places], classes[places], horizons[places]
        first = second = np.arange(len(words))
        while len(first):
            inside = second + 1 < len(words)
            first, second = first[inside], second[inside] + 1
            near = (classes[first] == classes[second]) & (places[second] < horizons[first])
            first, second = first[near], second[near]
            a, b = words[first], words[second]
            self._near_pairs -= int((a == b).sum())
            pairs = (np.minimum(a, b) << _BITS | np.maximum(a, b))[a != b]
            found, times = np.unique(pairs, return_counts=True)
            self._together.update(dict(zip(found.tolist(), times.tolist(), strict=True)))

    def classes(self) -> list[StemClass]:
        words, stems = list(self._numbers), list(self._stems)
        counts: list[int] = self.counts.tolist()
        members: defaultdict[int, list[int]] = defaultdict(list)
        place = {}
        for word in sorted(range(len(words)), key=lambda w: (-counts[w], words[w])):
            place[word] = len(members[self._class_of[word]])
            members[self._class_of[word]].append(word)
        classes = {
            number: StemClass(
                stems[number], [words[w] for w in each], [counts[w] for w in each], {}
            )
            for number, each in members.items()
            if len(each) > 1
        }
        all_pairs = (sum(counts) ** 2 - sum(count**2 for count in counts)) // 2
        for pair, together in self._together.items():
            a, b = divmod(pair, 1 << _BITS)
            expected = self._near_pairs * counts[a] * counts[b] / all_pairs
            if together > expected:
                places = min(place[a], place[b]), max(place[a], place[b])
                score = (together - expected) / (counts[a] + counts[b])
                classes[self._class_of[a]].scores[places] = score
        return sorted(classes.values(), key=lambda each: each.stem)
