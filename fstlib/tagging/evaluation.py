"""Scoring a tagger on a tagged corpus: its tags for the words, and its tokens of the text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from ..errors import InputError
from ..progress import shown
from .corpora import Annotated, Sentence
from .kernel.token import Token
from .tagger import Tagger

MEASURES = ("upos", "xpos", "lemma", "features", "analysis")
GROUPS = ("all", "unseen", "guessed")
"""All words, those that the model's corpus lacked, and those that the grammar lacks."""

Span = tuple[int, int]


@dataclass
class Scores:
    """`right` and `total` count words by measure and group. `confusion` counts pairs of tags."""

    tagset: str
    words: Counter[str] = field(default_factory=Counter)
    right: Counter[tuple[str, str]] = field(default_factory=Counter)
    total: Counter[tuple[str, str]] = field(default_factory=Counter)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    segmentation: dict[str, dict[str, float]] = field(default_factory=dict)

    def accuracy(self, measure: str, group: str = "all") -> float | None:
        """None if the corpus says nothing of that measure for that group."""
        total = self.total[measure, group]
        return self.right[measure, group] / total if total else None

    def as_dict(self) -> dict[str, Any]:
        table: dict[str, dict[str, int]] = {}
        for (right, given), count in sorted(self.confusion.items()):
            table.setdefault(right, {})[given] = count
        return {
            "words": {group: self.words[group] for group in GROUPS},
            "accuracy": {
                measure: {group: self.accuracy(measure, group) for group in GROUPS}
                for measure in MEASURES
                if self.total[measure, "all"]
            },
            "segmentation": self.segmentation,
            "tagset": self.tagset,
            "confusion": table,
        }


def evaluate(
    tagger: Tagger, corpus: Iterable[Sentence], *, surface: bool = False, progress: bool = False
) -> Scores:
    """With `surface`, a multiword token is one word, with its first word's annotation.

    Lemmas and analyses are compared without letter case, and not for punctuation.
    """
    sentences = list(corpus)
    has_xpos = any(word.xpos for sentence in sentences for word in sentence.words)
    has_upos = any(word.upos for sentence in sentences for word in sentence.words)
    scores = Scores("xpos" if has_xpos and (tagger.tagset == "xpos" or not has_upos) else "upos")
    if not has_upos and has_xpos and tagger.tagset != "xpos":
        raise InputError("the corpus has its own tagset, and this tagger gives only UPOS")
    vocabulary = tagger.model.vocabulary() if tagger.model else frozenset()
    lower = tagger.grammar.facts.lower
    outcomes: Counter[tuple[Annotated, Any]] = Counter()
    for sentence in shown(sentences, "tagging", "sentences") if progress else sentences:
        words = sentence.tokens if surface else sentence.words
        tokens = tagger.tag([word.form for word in words])
        outcomes.update(zip(words, (token.reading for token in tokens), strict=True))
    for (word, reading), count in outcomes.items():
        groups = ["all"] + ["unseen"] * (lower(word.form) not in vocabulary)
        groups += ["guessed"] * (reading.analysis is None or reading.analysis.guessed)
        scores.words.update(dict.fromkeys(groups, count))
        for measure, right in _verdicts(tagger, word, Token(word.form, reading=reading)):
            for group in groups:
                scores.total[measure, group] += count
                scores.right[measure, group] += count * right
        if tag := getattr(word, scores.tagset):
            scores.confusion[tag, getattr(reading, scores.tagset)] += count
    scores.segmentation = _segmentation(tagger, sentences)
    return scores


def _verdicts(tagger: Tagger, word: Annotated, token: Token) -> Iterator[tuple[str, bool]]:
    lower = tagger.grammar.facts.lower
    is_word = word.upos != "PUNCT" if word.upos else any(map(str.isalnum, word.form))
    if word.upos:
        yield "upos", word.upos == token.upos
    if word.xpos and token.xpos:
        yield "xpos", word.xpos == token.xpos
    if word.lemma and is_word:
        yield "lemma", lower(word.lemma) == lower(token.lemma)
    if word.feats is not None:
        stated = set(filter(None, word.feats.split("|")))
        yield "features", stated == set(map("=".join, token.features.items()))
    if word.analysis and is_word:
        yield "analysis", lower(word.analysis) == lower(token.analysis or "")


def _segmentation(tagger: Tagger, sentences: list[Sentence]) -> dict[str, dict[str, float]]:
    """On the sentences' own text, joined by spaces within a paragraph, where the corpus has it."""
    usable = [s for s in sentences if _solid(s.text) == _solid("".join(t.form for t in s.tokens))]
    if not usable:
        return {}
    text = "".join(("\n\n" if each.starts_paragraph else " ") + each.text for each in usable)
    right = [[token.form for token in sentence.tokens] for sentence in usable]
    found: list[list[str]] = []
    for sentence in tagger.tokenize(text):
        found.append([])
        for token in sentence:
            found[-1].append(found[-1].pop() + token.form if token.joined else token.form)
    return {
        "tokens": _agreement(
            *(_spans(form for s in each for form in s) for each in (right, found))
        ),
        "sentences": _agreement(*(_spans(map("".join, each)) for each in (right, found))),
    }


def _solid(text: str) -> str:
    return "".join(filter(str.isprintable, text)).replace(" ", "")


def _spans(pieces: Iterable[str]) -> set[Span]:
    ends = list(accumulate(len(_solid(piece)) for piece in pieces))
    return set(zip([0, *ends], ends, strict=False))


def _agreement(right: set[Span], found: set[Span]) -> dict[str, float]:
    shared = len(right & found)
    return {
        "precision": shared / max(len(found), 1),
        "recall": shared / len(right),
        "f1": 2 * shared / (len(found) + len(right)),
    }
