"""How often a classifier is right, on held-out documents or by cross-validation."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable

import numpy as np
from xxhash import xxh3_64_intdigest as checksum

from ..errors import InputError
from ..morphology import Morphology
from ..progress import shown
from ..reports import Report
from .classifier import Classifier
from .examples import Example, Spellings
from .settings import DEFAULTS, Settings
from .training import Counts, count, fit, vectors

Outcome = tuple[frozenset[str], frozenset[str]]
"""A document's right labels, and those that it was given."""

MICRO, MACRO = "(all)", "(mean)"
FOLDS = 10


def evaluate(
    classifier: Classifier, examples: Iterable[Example], *, progress: bool = False
) -> Report:
    spellings = Spellings(classifier.model.labels)
    each_one = shown(examples, "classifying", "documents") if progress else examples
    report = scored(
        (spellings.of(e), frozenset(classifier.decide(e.text).labels)) for e in each_one
    )
    spellings.check_separated()
    return report


def cross_validate(
    morphology: Morphology,
    examples: Iterable[Example],
    settings: Settings = DEFAULTS,
    *,
    folds: int = FOLDS,
    seed: int = 0,
    progress: bool = False,
) -> Report:
    """Each fold is labelled by a model of the others. Examples that name their folds keep them."""
    if folds < 2:
        raise InputError(f"`folds` is {folds}, and must be 2 or more")
    counts = count(morphology, examples, settings, progress)
    fold_of = np.array(_dealt(counts, folds, seed) if None in counts.folds else counts.folds)
    if len(names := np.unique(fold_of)) < 2:
        raise InputError("all documents are in one fold, and cross-validation needs two")
    outcomes = []
    for name in shown(names, "validating", "folds") if progress else names:
        model, columns = fit(counts, np.flatnonzero(fold_of != name), settings)
        held = np.flatnonzero(fold_of == name)
        scores = (
            vectors(counts.matrix[held][:, columns], model.scales) @ model.weights + model.biases
        )
        outcomes += [
            (counts.labels[row], frozenset(model.labels[label] for label in model.chosen(each)))
            for row, each in zip(held, scores, strict=True)
        ]
    return scored(outcomes)


def _dealt(counts: Counts, folds: int, seed: int) -> list[int]:
    """Each label is spread evenly, and documents with the same terms share a fold."""
    if any(fold is not None for fold in counts.folds):
        raise InputError("only some examples name a fold; name all or none")
    order = list(range(len(counts.labels)))
    random.Random(seed).shuffle(order)
    order.sort(key=lambda row: sorted(counts.labels[row]))
    ends, terms = counts.matrix.indptr, counts.matrix.indices
    dealt = [0] * len(order)
    seen: dict[int, int] = {}
    for row in order:
        key = checksum(np.sort(terms[ends[row] : ends[row + 1]]).tobytes())
        dealt[row] = seen.setdefault(key, len(seen) % folds)
    return dealt


def scored(outcomes: Iterable[Outcome]) -> Report:
    """Percentages: over all decisions, as the mean of the labels, and for each label.

    The accuracy of all is the share of documents whose labels are all right.
    """
    due: Counter[str] = Counter()
    given: Counter[str] = Counter()
    right: Counter[str] = Counter()
    documents = exact = 0
    for answer, decision in outcomes:
        due.update(answer)
        given.update(decision)
        right.update(answer & decision)
        documents += 1
        exact += answer == decision
    if not documents:
        raise InputError("there are no documents")
    labels = {each: _measures(right[each], given[each], due[each]) for each in sorted(due | given)}
    overall = _measures(right.total(), given.total(), due.total())
    rows = [
        (MICRO, documents, *overall, 100 * exact / documents),
        (MACRO, None, *np.mean([*labels.values()] or [overall], axis=0).tolist(), None),
        *((label, due[label], *measures, None) for label, measures in labels.items()),
    ]
    return Report(
        ("label", "documents", "precision", "recall", "f1", "accuracy"),
        [[round(cell, 2) if isinstance(cell, float) else cell for cell in row] for row in rows],
    )


def _measures(right: int, given: int, due: int) -> tuple[float, float, float]:
    return 100 * right / (given or 1), 100 * right / (due or 1), 200 * right / (given + due or 1)
