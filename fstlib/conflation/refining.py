"""Making a table from a corpus."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from ..errors import InputError
from ..morphology import Morphology
from ..progress import shown
from ..words import folded, words_of
from .cooccurrence import StemClass, scored_classes
from .partitions import components, optimal_partition
from .tables import Row, Stemmer, StemTable

METHODS = ("partition", "components")


@dataclass(frozen=True)
class Settings:
    """`window`, `threshold` and `cost` are the paper's, which has no `min_count`.

    A word with fewer occurrences than that has had little chance to meet its relatives, and stays
    with the commonest part of its class.
    """

    method: str = "partition"
    window: int = 100
    threshold: float = 0.01
    cost: float = 0.0075
    min_count: int = 5

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"no method is named `{self.method}`; try {', '.join(METHODS)}")
        for name, least in ("window", 2), ("threshold", 0), ("cost", 0), ("min_count", 1):
            if not least <= (value := getattr(self, name)) < math.inf:
                raise InputError(f"`{name}` is {value}, and must be a number from {least} up")


DEFAULTS = Settings()


def refine(
    morphology: Morphology,
    texts: Iterable[str],
    settings: Settings = DEFAULTS,
    *,
    stemmer: Stemmer | None = None,
    progress: bool = False,
) -> StemTable:
    """Split the classes of the grammar's `stem`, or of `stemmer`. Each text is one document."""
    if isinstance(texts, str):
        texts = [texts]
    fold = cache(partial(folded, morphology))
    texts = shown(texts, "counting", "documents") if progress else texts
    documents = (list(map(fold, words_of(text))) for text in texts)
    classes = scored_classes(documents, stemmer or morphology.stem, settings.window)
    if not fold.cache_info().currsize:
        raise InputError("the documents have no words")
    splitting = shown(classes, "splitting", "classes") if progress else classes
    rows = (row for each in splitting for row in _rows(each, settings))
    return StemTable(morphology, rows, stemmer)


def _rows(whole: StemClass, settings: Settings) -> Iterator[Row]:
    """None if the class stays whole."""
    judged = sum(count >= settings.min_count for count in whole.counts)  # they come first
    scores = {pair: score for pair, score in whole.scores.items() if pair[1] < judged}
    parts = components(range(judged), scores, settings.threshold)
    if settings.method == "partition":
        part_of = {word: number for number, part in enumerate(parts) for word in part}
        inside: list[dict[tuple[int, int], float]] = [{} for _ in parts]
        for (a, b), score in scores.items():
            if part_of[a] == part_of[b]:
                inside[part_of[a]][a, b] = score
        parts = [
            piece
            for part, own in zip(parts, inside, strict=True)
            for piece in optimal_partition(part, own, settings.cost)
        ]
    if len(parts) > 1:
        parts.sort(key=lambda part: (-sum(whole.counts[word] for word in part), part))
        for number, part in enumerate(parts, 1):
            key = whole.stem if number == 1 else f"{whole.stem}_{number}"
            yield from (Row(whole.words[word], whole.stem, key) for word in part)
