"""Finding which analyses a corpus means, and counting their labels for an `Inventory`.

A corpus says `spies/NNS`, and the grammar offers a noun and a verb. The corpus's lemma and
features rule out some analyses. Expectation maximisation shares the word among the rest, and soon
learns from words such as `cities` that NNS goes with `+Noun+Pl`.
"""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from math import exp
from typing import Any, NamedTuple

from ..morphology import Morphology
from .corpora import Annotated
from .inventory import Counts, Inventory, Label, Shape
from .kernel.lexicon import Chooser, Lexicon

FREQUENT = 12
"""An analysis that is seen this often has counts of its own."""

_ROUNDS = 6
_OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")


class Match(NamedTuple):
    """An analysis that a word of the corpus may mean. `name` is the word itself if it has none."""

    name: str
    lemma: str
    shape: Shape
    cost: float


class Aligner:
    """With `any_depth`, a lemma does not say how far its word is taken apart: analyses do."""

    def __init__(self, grammar: Morphology, learns_features: bool, any_depth: bool) -> None:
        self._any_depth = any_depth
        self._facts, self._learns_features = grammar.facts, learns_features
        self._lexicon = Lexicon(grammar, Inventory(grammar.facts), Chooser(), False)
        self._matches: dict[Annotated, list[Match]] = {}

    def label(self, word: Annotated) -> Label | None:
        if not (word.upos or word.xpos):
            return None
        return Label(word.upos, word.xpos, (word.feats or "") if self._learns_features else None)

    def matches(self, word: Annotated) -> list[Match]:
        """The analyses that agree best with all that the corpus says."""
        if word not in self._matches:
            found = self._lexicon.word(word.form)
            options = [
                Match(str(o.analysis or found.plain), o.lemma, o.kind.shape, o.cost)
                for o in found.options
            ]
            lemma = self.loose(word.lemma)
            named = [match for match in options if self.loose(match.lemma) == lemma]
            classed = [m for m in options if word.upos in {m.shape.upos, m.shape.root} - {"X"}]
            if self._any_depth:
                named, classed = (
                    [m for m in options if any(m is n or _akin(m, n) for n in each)]
                    for each in (named, classed)
                )
            # In a small class, a corpus errs in the lemma sooner than in the part of speech.
            trust = 1 if word.upos in _OPEN_CLASSES else 2
            fits = [self._fit(word, m, m in named, trust * (m in classed)) for m in options]
            best = max(fits)
            self._matches[word] = [m for m, fit in zip(options, fits, strict=True) if fit == best]
        return self._matches[word]

    def _fit(
        self, word: Annotated, match: Match, has_lemma: bool, has_upos: int
    ) -> tuple[float, ...]:
        if word.analysis:
            written = self._facts.written_tags(word.analysis)
            tags = self._facts.written_tags(match.shape.tags)
            return (
                self.loose(word.analysis) == self.loose(match.name),
                written[-3:] == tags[-3:],
                -len(set(written) ^ set(tags)),
                self.loose(self._facts.lemma(word.analysis)) == self.loose(match.lemma),
            )
        stated = dict(pair.partition("=")[::2] for pair in (word.feats or "").split("|") if pair)
        agreement = 0.0
        for name, value in match.shape.features.items() if word.feats is not None else ():
            agreement += -0.25 if name not in stated else 1 if stated[name] == value else -3
        return has_lemma + has_upos, agreement, has_lemma

    def loose(self, text: str) -> str:
        """Corpora differ in capitals and in the circumflex."""
        return unicodedata.normalize("NFD", self._facts.lower(text)).replace("\u0302", "")

    def inventory(self, words: Mapping[Annotated, int]) -> dict[str, Any]:
        """What an `Inventory` stores, from the labelled words of a corpus and their counts."""
        totals: Counter[Label] = Counter()
        rows = []
        for word, count in words.items():
            if label := self.label(word):
                totals[label] += count
                rows.append((word, label, count))
        numbers = {label: number for number, (label, _) in enumerate(totals.most_common())}
        shares = self._shares([(self.matches(w), numbers[label], n) for w, label, n in rows])
        levels: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        analyses: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for (word, label, _), weights in zip(rows, shares, strict=True):
            for match, weight in zip(self.matches(word), weights, strict=True):
                for name in ("", *match.shape.levels):
                    levels[name][numbers[label]] += weight
                analyses[match.name][numbers[label]] += weight
        return {
            "labels": list(numbers),
            "counts": _rounded(levels, 1),
            "frequent": _rounded(analyses, FREQUENT),
        }

    def _shares(self, rows: list[tuple[list[Match], int, int]]) -> list[list[float]]:
        """For each word, how many of its occurrences go to each of its matches."""
        chance: dict[tuple[Shape, int], float] = defaultdict(lambda: 1.0)
        for _ in range(_ROUNDS):
            shares = []
            seen: dict[tuple[Shape, int], float] = defaultdict(float)
            totals: dict[Shape, float] = defaultdict(float)
            for matches, label, count in rows:
                odds = [chance[m.shape, label] * exp(-min(m.cost, 20) / 2) + 1e-12 for m in matches]
                shares.append([count * each / sum(odds) for each in odds])
                for match, each in zip(matches, odds, strict=True):
                    seen[match.shape, label] += count**0.5 * each / sum(odds)
                    totals[match.shape] += count**0.5 * each / sum(odds)
            chance = {key: count / (totals[key[0]] + 1) for key, count in seen.items()}
        return shares


def _rounded(table: dict[str, dict[int, float]], least: float) -> dict[str, Counts]:
    """Without the names that were seen less often than this, and without mere traces."""
    found = {
        name: [[label, round(count, 1)] for label, count in sorted(counts.items()) if count >= 0.3]
        for name, counts in sorted(table.items())
        if sum(counts.values()) >= least - 0.01
    }
    return {name: rows for name, rows in found.items() if rows}


def _akin(one: Match, other: Match) -> bool:
    """Whether they are one word taken apart to two depths, as `lider+Ness` and `liderlik` are."""
    deep, flat = sorted((one, other), key=lambda match: len(match.lemma))
    if deep.shape.tags == flat.shape.tags:
        return len(deep.lemma) == len(flat.lemma)
    rest = iter(tag for group in deep.shape.groups for tag in group)
    return (
        len(deep.shape.groups) > len(flat.shape.groups)
        and set(flat.shape.groups[-1]) <= set(deep.shape.groups[-1])
        and all(tag in rest for group in flat.shape.groups for tag in group)
    )
