"""Training a model: what the three statistical methods share."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from random import Random
from typing import TypeVar, cast

from ..errors import InputError, LimitError
from ..kernel.analysis import Analysis
from ..limits import MAX_LABELS, MAX_WORD_LENGTH
from ..morphology import Morphology
from ..progress import shown
from . import lemmas
from .alignment import Aligner
from .assembly import decider
from .corpora import Annotated, Sentence
from .inventory import Inventory
from .kernel.lexicon import Word
from .models import METHODS, Model

T = TypeVar("T")
_FORGOTTEN = 0.3  # of the words whose lemma occurs once
TAGSETS = ("upos", "xpos", "both")


@contextmanager
def _uncollected() -> Iterator[None]:
    """Training makes millions of objects and no garbage."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_uncollected()
def train(
    grammar: Morphology,
    corpus: Iterable[Sentence],
    method: str = "crf",
    *,
    tagset: str = "both",
    learn_features: bool = False,
    others: Iterable[Iterable[Sentence]] = (),
    seed: int = 0,
    credits: str = "",
    progress: bool = False,
) -> Model:
    """Learn a model for a grammar from tagged sentences, such as those of `read_corpus`.

    `tagset` names the columns to learn. With `learn_features`, the CRF also learns the features,
    which otherwise follow from the analysis. `others` are corpora that have the same tags but other
    conventions: the CRF learns from them what they share with `corpus`.
    """
    if method not in METHODS[:-1]:
        raise InputError(f"no method that learns is named `{method}`; try crf, hmm or brill")
    if tagset not in TAGSETS:
        raise InputError(f"no tagset is named `{tagset}`; try upos, xpos or both")
    styles = [_views(each, tagset) for each in (corpus, *others)]
    if method != "crf" and (learn_features or styles[1:]):
        raise InputError("only the CRF learns features, or from corpora with other conventions")
    lessons = Lessons(grammar, styles, learn_features, seed, progress)
    stored, sections = import_module(f"{__package__}.{method}").train(lessons)
    forms = {word.form for style in styles for sentence in style for word in sentence}
    sections["vocabulary"] = "\n".join(sorted(set(map(grammar.facts.lower, forms)))).encode()
    labels = list(lessons.numbers)
    card = {
        "method": method,
        "language": grammar.facts.language,
        "sentences": sum(map(len, styles)),
        "words": sum(len(sentence) for style in styles for sentence in style),
        "upos": sorted({label.upos for label in labels} - {""}),
        "xpos": sorted({label.xpos for label in labels} - {""}),
        "features": "learnt" if learn_features else "from the analysis",
        "seed": seed,
        "credits": credits,
    }
    tags = sorted(set(grammar.facts.written_tags(" ".join(lessons.stored["counts"]))))
    stored |= {"card": card, "tags": tags, "inventory": lessons.stored}
    if seen := lessons.lemmas(Model.made_of(stored, sections)):
        stored["lemmas"], weights = lemmas.learn(seen, lessons.loose, seed)
        sections["lemmas.index"], sections["lemmas.cells"] = weights
    return Model.made_of(stored, sections)


def _views(corpus: Iterable[Sentence], tagset: str) -> list[list[Annotated]]:
    """The sentences, with only the columns to learn."""
    dropped = {"upos": {"xpos": ""}, "xpos": {"upos": ""}, "both": {}}[tagset]
    sentences = [sentence.words for sentence in corpus if sentence.words]
    kept = {word: word._replace(**dropped) for word in set().union(*sentences)}
    return [[kept[word] for word in sentence] for sentence in sentences]


class _Forgetful:
    """A grammar that lacks some of a corpus's rare words, so that a model learns about guesses."""

    def __init__(self, grammar: Morphology, styles: list[list[list[Annotated]]], seed: int) -> None:
        self.facts, self.guess, self._analyze = grammar.facts, grammar.guess, grammar.analyze
        counts = Counter(word.form for style in styles for sentence in style for word in sentence)
        lemmas: Counter[str] = Counter()
        rare = {}
        for form, count in counts.items():
            if len(form) <= MAX_WORD_LENGTH:
                lemmas[lemma := grammar.lemmatize(form)] += count
                rare[form] = lemma
        chance = Random(seed).random
        self._forgotten = {
            form
            for form, lemma in rare.items()
            if lemmas[lemma] == 1 and chance() < _FORGOTTEN and grammar.guess(form)
        }

    def analyze(self, word: str) -> list[Analysis]:
        return [] if word in self._forgotten else self._analyze(word)


class Lessons:
    """A corpus, aligned with a grammar. The first of `styles` sets the labels."""

    def __init__(
        self,
        grammar: Morphology,
        styles: list[list[list[Annotated]]],
        learn_features: bool,
        seed: int,
        progress: bool,
    ) -> None:
        self.styles, self.seed, self._progress = styles, seed, progress
        self.grammar = cast(Morphology, _Forgetful(grammar, styles, seed))
        words = Counter(word for sentence in styles[0] for word in sentence)
        self._aligner = Aligner(self.grammar, learn_features, any(w.analysis for w in words))
        self.loose = self._aligner.loose
        labels = set(filter(None, map(self._aligner.label, words)))
        if not labels:
            raise InputError("the corpus has no tags to learn in that tagset")
        if len(labels) > MAX_LABELS:
            raise LimitError(
                f"the corpus has {len(labels):,} different tags, and the limit MAX_LABELS is "
                f"{MAX_LABELS:,}; are its words and its tags the wrong way round?"
            )
        for word in self.progress(list(words), "analysing", "words"):
            self._aligner.matches(word)
        self.stored = self._aligner.inventory(words)
        self.numbers = {label: number for number, label in enumerate(self.stored["labels"])}

    def progress(self, items: Sequence[T], work: str, unit: str = "sentences") -> Iterable[T]:
        return shown(items, work, unit) if self._progress else items

    def inventory(self) -> Inventory:
        return Inventory(self.grammar.facts, self.stored)

    def labelled(self) -> list[list[tuple[str, int]]]:
        """The forms and labels of the sentences in which every word has a label."""
        labels = {word: self._aligner.label(word) for word in set().union(*self.styles[0])}
        pairs = {word: (word.form, self.numbers[label]) for word, label in labels.items() if label}
        return [[pairs[w] for w in s] for s in self.styles[0] if all(w in pairs for w in s)]

    def lemmas(self, model: Model) -> lemmas.Seen:
        """The corpus's lemmas, beside what a model chooses for their words."""
        tagger = decider(self.grammar, model, model.method)
        sentences = [s for s in self.styles[0] if any(word.lemma for word in s)]
        return Counter(
            (word, option, annotated.lemma)
            for sentence in self.progress(sentences, "lemmas")
            for annotated, (word, option) in zip(
                sentence, tagger.choices([each.form for each in sentence]), strict=True
            )
            if annotated.lemma and annotated.upos in ("", option.kind.upos)
        )

    def right(self, annotated: Annotated, word: Word) -> list[bool]:
        """Which options agree with the corpus, or else agree the most."""
        names = {match.name for match in self._aligner.matches(annotated)}
        label = self._aligner.label(annotated)
        number = self.numbers.get(label)
        fits = [
            (
                label is not None and label.upos in ("", kind.upos),
                label is not None and label.xpos == kind.xpos,
                (option.analysis or word.plain) in names,
                kind.label == number,
            )
            for option in word.options
            for kind in [option.kind]
        ]
        best = max(fits)
        return [fit == best for fit in fits]
