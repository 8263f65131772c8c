"""Splitting a class by the scores of its pairs. A word is a number, and a pair has the lower first.

Say that `stock` scores .3 with `stocks` and .012 with `stocking`, and the third pair scores 0.
With a threshold of .01 the three are one connected component. The optimal partition charges .0075
for each pair that stays together, so `stocking` would bring .012 for a price of .015, and leaves.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

Scores = Mapping[tuple[int, int], float]

MAX_EXACT_WORDS = 12
"""The optimal partition is NP-hard. As in the paper, a larger component is split greedily."""


def components(words: Iterable[int], scores: Scores, threshold: float) -> list[list[int]]:
    """The sets of words that chains of scores above the threshold join."""
    sets = {word: [word] for word in words}
    for (a, b), score in scores.items():
        if score > threshold and sets[a] is not sets[b]:
            smaller, larger = sorted((sets[a], sets[b]), key=len)
            larger += smaller
            sets.update(dict.fromkeys(smaller, larger))
    return sorted(sorted(each) for word, each in sets.items() if each[0] == word)


def optimal_partition(words: list[int], scores: Scores, cost: float) -> list[list[int]]:
    """The one with the greatest sum of `score - cost` over the pairs that stay together."""
    if len(words) == 1:
        return [words]
    split = _exact if len(words) <= MAX_EXACT_WORDS else _greedy
    return sorted(map(sorted, split(sorted(words), scores, cost)))


@cache
def _disjoint_sets(size: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every pair of disjoint sets of that many words, as bit masks."""
    if not size:
        return np.zeros(1, np.int64), np.zeros(1, np.int64)
    (a, b), bit = _disjoint_sets(size - 1), 1 << (size - 1)
    return np.concatenate([a, a | bit, a]), np.concatenate([b, b, b | bit])


def _exact(words: list[int], scores: Scores, cost: float) -> list[list[int]]:
    """A set's best partition is its last word's part, and the best partition of the rest."""
    worth, best = np.zeros(1), np.zeros(1)  # of each set: kept whole, and split at its best
    for last, word in enumerate(words):
        gain = np.zeros(1)
        for earlier in words[:last]:
            gain = np.concatenate([gain, gain + scores.get((earlier, word), 0) - cost])
        worth = np.concatenate([worth, worth + gain])
        best = np.concatenate([best, np.full(len(best), -np.inf)])
        part, rest = _disjoint_sets(last)
        part = part | 1 << last
        np.maximum.at(best, part | rest, worth[part] + best[rest])
    parts, left = [], len(best) - 1
    while left:
        sets = np.arange(left, (1 << (left.bit_length() - 1)) - 1, -1)
        sets = sets[sets & left == sets]
        chosen = int(sets[np.argmax(worth[sets] + best[left ^ sets])])
        parts.append([word for place, word in enumerate(words) if chosen >> place & 1])
        left ^= chosen
    return parts


def _greedy(words: list[int], scores: Scores, cost: float) -> list[list[int]]:
    """From single words, join the two parts that gain most, for as long as any do."""
    parts = {word: [word] for word in words}
    links: dict[int, dict[int, float]] = {word: {} for word in words}  # the sums of scores
    for (a, b), score in scores.items():
        links[a][b] = links[b][a] = score

    def loss(a: int, b: int) -> float:
        return cost * len(parts[a]) * len(parts[b]) - links[a][b]

    # An entry is renewed at once when its link grows, and on its turn when only a part has.
    queue = sorted((loss(a, b), a, b) for a, b in scores)
    while queue and queue[0][0] < 0:
        promised, a, b = heapq.heappop(queue)
        if a not in parts or b not in parts:
            continue
        if loss(a, b) > promised:
            heapq.heappush(queue, (loss(a, b), a, b))
            continue
        if len(links[a]) < len(links[b]):
            a, b = b, a
        parts[a] += parts.pop(b)
        for other, score in links.pop(b).items():
            del links[other][b]
            if other != a:
                links[a][other] = links[other][a] = links[a].get(other, 0) + score
                heapq.heappush(queue, (loss(a, other), a, other))
    return list(parts.values())
