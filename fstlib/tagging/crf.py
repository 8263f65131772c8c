"""Training and opening the default method, a conditional random field. See `kernel.crf`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .kernel.clues import Clues
from .kernel.crf import Field
from .kernel.lexicon import Chooser, Lexicon, Word
from .kernel.weights import MAX_COLUMNS, Weights, packed

if TYPE_CHECKING:
    from .models import Model
    from .training import Lessons

_EPOCHS = 7
_LEAST_STEPS = 3000  # a tiny corpus needs more rounds
_RATE = 0.035
_PRUNED_AT = 0.4  # of the steps
_LEAST_WEIGHT = 0.033

Example = tuple[Field, list[Word], list[list[bool]]]
"""A sentence's words, and which of their options are right."""


def chooser(model: Model) -> Chooser:
    columns = {part: number for number, part in enumerate(model.stored["parts"])}
    return Field(Clues(model.weights("crf", len(columns)), columns.get))


def train(lessons: Lessons) -> tuple[dict[str, Any], dict[str, bytes]]:
    from random import Random

    from .kernel.learning import Learner

    weights, columns = _blank_weights(lessons)
    examples = _examples(lessons, weights, columns.get)
    learner, shuffler = Learner(weights, lessons.seed), Random(lessons.seed)
    epochs = max(_EPOCHS, _LEAST_STEPS // len(examples))
    order = [each for _ in range(epochs) for each in shuffler.sample(examples, len(examples))]
    for step, example in enumerate(lessons.progress(order, "learning")):
        if step == int(len(order) * _PRUNED_AT):
            learner.prune(_LEAST_WEIGHT)
        learner.rate = _RATE * min(1, 2 - 2 * step / len(order))
        learner.learn(*example)
    index, cells = packed(weights.rows(_LEAST_WEIGHT / 3), len(columns))
    return {"parts": list(columns)}, {"crf.index": index, "crf.cells": cells}


def _blank_weights(lessons: Lessons) -> tuple[Weights, dict[str, int]]:
    """A cell for each clue and part that occur together, and columns with the commonest first."""
    from .kernel.learning import Collector

    met = {"": 0}

    def number(part: str) -> int | None:
        return met.setdefault(part, len(met)) if len(met) < MAX_COLUMNS else met.get(part)

    collector = Collector()
    for example in lessons.progress(_examples(lessons, None, number), "finding clues"):
        collector.collect(*example)
    uses: Counter[int] = Counter()
    for row in collector.rows.values():
        uses.update(row)
    parts = sorted((part for part in met if met[part] in uses), key=lambda part: -uses[met[part]])
    renumbered = {met[part]: column for column, part in enumerate(parts)}
    rows = {
        key: dict.fromkeys(map(renumbered.__getitem__, row), 0.0)
        for key, row in collector.rows.items()
    }
    columns = {part: column for column, part in enumerate(parts)}
    return Weights(*packed(rows, len(columns)), len(columns)), columns


def _examples(
    lessons: Lessons, weights: Weights | None, column: Callable[[str], int | None]
) -> list[Example]:
    examples = []
    for style, sentences in enumerate(lessons.styles):
        field = Field(Clues(weights, column, style))
        lexicon = Lexicon(lessons.grammar, lessons.inventory(), field, False)
        distinct = dict.fromkeys(each for sentence in sentences for each in sentence)
        words = {each: lexicon.word(each.form) for each in distinct}
        right = {each: lessons.right(each, word) for each, word in words.items()}
        examples += [(field, [words[w] for w in s], [right[w] for w in s]) for s in sentences]
    return examples
