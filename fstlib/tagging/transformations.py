"""Learning Brill's rules, such as `TO ? -> VB instead of NN`.

Each round scores at once every rule that would mend a mistake. The best are then taken one by one,
each scored again on the corpus as it then stands, until they fall to half the round's best.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .inventory import Label
from .kernel.lexicon import Word
from .rules import ANYTHING, EDGE, Place, Rule, Test, label_test, shapes

LEAST_GAIN = 3
MAX_RULES = 2000
_REACH = 3

Numbers = NDArray[np.int64]
Clue = tuple[str, tuple[int, ...]]
"""What is looked at, and the distances of which one must have the value."""


def _templates() -> list[tuple[Clue, ...]]:
    """Brill's, on both sides, and some with the shape or the ending of a word."""
    one_sided: list[tuple[Clue, ...]] = [
        *(((what, near),) for what in ("tag", "word") for near in ((1,), (2,), (1, 2))),
        (("tag", (1, 2, 3)),),
        (("tag", (1,)), ("tag", (2,))),
        (("word", (1,)), ("tag", (2,))),
        (("tag", (1,)), ("word", (2,))),
        *(((own, (0,)), (what, (1,))) for own in ("word", "shape") for what in ("tag", "word")),
        (("word", (0,)), ("tag", (2,))),
        (("word", (0,)), ("tag", (1, 2, 3))),
        (("word", (0,)), ("tag", (1,)), ("tag", (2,))),
        (("suffix", (0,)), ("tag", (1,))),
    ]
    mirrored = [tuple((what, tuple(-n for n in near)) for what, near in t) for t in one_sided]
    around: tuple[Clue, ...] = ("tag", (-1,)), ("tag", (1,))
    return sorted([*mirrored, *one_sided, around, (("word", (0,)), *around)], key=len)


_TEMPLATES = _templates()


def learn(
    sentences: list[list[tuple[Word, int]]],
    labels: list[Label],
    progress: Callable[[Sequence[Any], str, str], Iterable[Any]],
) -> list[Rule]:
    """The rules for words with their first scores, and their right labels."""
    corpus = _Corpus(sentences, labels)
    rules: list[Rule] = []
    for _ in progress(range(20), "learning", "rounds"):
        heap = corpus.candidates()
        heapify(heap)
        least = max(LEAST_GAIN, -heap[0][0] // 2) if heap else 0
        before = len(rules)
        while heap and -heap[0][0] >= least and len(rules) < MAX_RULES:
            promised, *rule = heappop(heap)
            places, gain = corpus.effect(*rule)
            if gain >= -promised:
                corpus.tags[places] = rule[2]
                rules.append(corpus.rule(*rule))
            else:
                heappush(heap, (-gain, *rule))
        if len(rules) == before:
            break
    return rules


class _Corpus:
    """All sentences in one row. Value 0 is a sentence's edge, and 1 is nothing, beyond an edge."""

    def __init__(self, sentences: list[list[tuple[Word, int]]], labels: list[Label]) -> None:
        self._tests: dict[str, list[Test]] = {"tag": [label_test(each, labels) for each in labels]}
        distinct = {word: None for sentence in sentences for word, _ in sentence}
        numbers = {word: number for number, word in enumerate(distinct, 2)}
        gap = [(0, 0), *[(1, 1)] * _REACH, (0, 0)]
        row = list(gap)
        for sentence in sentences:
            row += [(numbers[word], label + 2) for word, label in sentence] + gap
        words, self._right = np.array(row, np.int64).T.copy()
        first = [max(word.options, key=lambda o: o.score).kind.label + 2 for word in distinct]
        self.tags: Numbers = np.array([0, 1, *first])[words]
        self._values = {"tag": self.tags}
        for what, names in {
            "word": [f"word={word.lower}" for word in distinct],
            "suffix": [f"suffix={word.lower[-2:]}" if word.lower[2:] else "" for word in distinct],
            "shape": ["".join(shapes(word.plain)[:1]) for word in distinct],
        }.items():
            values = {name: n for n, name in enumerate(dict.fromkeys(["", *names]), 1)}
            self._values[what] = np.array([0, 1, *map(values.__getitem__, names)])[words]
            self._tests[what] = [(((name,), ()),) for name in values if name]
        allowed = [[], [], *({option.kind.label + 2 for option in w.options} for w in distinct)]
        places: list[list[int]] = [[] for _ in range(len(labels) + 2)]
        for place, word in enumerate(words.tolist()):
            for tag in allowed[word] if len(allowed[word]) > 1 else ():
                places[tag].append(place)
        self._places = [np.array(each, np.int64) for each in places]  # where each tag is allowed

    def candidates(self) -> list[tuple[Any, ...]]:
        """Each rule that gains enough: less its gain, its template, two tags, and its values."""
        places = np.concatenate(self._places)
        new = np.repeat(np.arange(len(self._places)), list(map(len, self._places)))
        old = self.tags[places]
        change = old * len(self._places) + new
        mends = (new == self._right[places]) & (old != new)
        spoils = (old == self._right[places]) & np.isin(change, change[mends])
        found: list[tuple[Any, ...]] = []
        good, bad = (places[mends], change[mends]), (places[spoils], change[spoils])
        for number, template in enumerate(_TEMPLATES):
            keys, parts = self._keys(template, *good)
            keys, firsts, gains = np.unique(keys, return_index=True, return_counts=True)
            enough = gains >= LEAST_GAIN
            keys, firsts, gains = keys[enough], firsts[enough], gains[enough]
            against = np.sort(self._keys(template, *bad)[0])
            gains -= against.searchsorted(keys, "right") - against.searchsorted(keys, "left")
            enough = gains >= LEAST_GAIN
            rows = np.array([part[firsts[enough]] for part in parts]).T.tolist()
            for gain, (both, *values) in zip(gains[enough].tolist(), rows, strict=True):
                found.append((-gain, number, *divmod(both, len(self._places)), values))
        return found

    def _keys(
        self, template: tuple[Clue, ...], places: Numbers, change: Numbers
    ) -> tuple[Numbers, list[Numbers]]:
        """A hash of each rule of a template that fits each place, and its change and values."""
        parts = [change]
        for what, near in template:
            seen = [self._values[what][places + distance] for distance in near]
            edge_counts = what == "tag" and near in ((1,), (-1,))
            new = [
                np.logical_and.reduce([edge_counts | (each > 1), *(each != s for s in seen[:n])])
                for n, each in enumerate(seen)
            ]
            rows = np.concatenate([np.flatnonzero(each) for each in new])
            values = np.concatenate([each[kept] for each, kept in zip(seen, new, strict=True)])
            places, parts = places[rows], [*(part[rows] for part in parts), values]
        keys = np.zeros(len(places), np.int64)
        for part in parts:
            keys = (keys + part) * 0x2545F4914F6CDD1D
        return keys, parts

    def effect(self, number: int, old: int, new: int, values: list[int]) -> tuple[Numbers, int]:
        """The places that a rule changes, and how many more are then right."""
        places = self._places[new]
        places = places[self.tags[places] == old]
        for (what, near), value in zip(_TEMPLATES[number], values, strict=True):
            seen = self._values[what]
            places = places[np.logical_or.reduce([seen[places + n] == value for n in near])]
        right = self._right[places]
        return places, int(np.count_nonzero(right == new) - np.count_nonzero(right == old))

    def rule(self, number: int, old: int, new: int, values: list[int]) -> Rule:
        sides: dict[bool, list[Place]] = {False: [], True: []}
        centre = ANYTHING
        for (what, near), value in zip(_TEMPLATES[number], values, strict=True):
            test = self._tests[what][value - 2] if value else EDGE
            if near == (0,):
                centre = test
                continue
            side = sides[near[0] > 0]
            side += [Place(ANYTHING)] * (abs(near[0]) - 1 - len(side))
            side += [Place(ANYTHING, times="?")] * (len(near) - 1) + [Place(test)]
        tags = self._tests["tag"]
        return Rule(sides[False][::-1], centre, sides[True], tags[new - 2], old=tags[old - 2])
