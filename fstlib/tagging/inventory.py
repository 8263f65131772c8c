"""Which labels an analysis may bear, in the tagset of a model's corpus.

A model counts labels at up to four levels: under a frequent analysis, under its tags, under their
outline, and in all. Each level is smoothed with the next, so an analysis that the corpus never
had, such as one of a new stem, still has likely labels.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from .kernel.lexicon import LEAST_SHARE, Kind
from .kernel.weights import key_of

if TYPE_CHECKING:
    from ..facts import Facts

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
_UNINFLECTED = frozenset(("ADP", "CCONJ", "SCONJ", "PART", "INTJ", "PUNCT", "SYM"))
USUAL_SHARE = 0.15
_SMOOTHING = 3

Counts = list[list[Any]]
"""Rows of a label's number and how often it was seen."""


class Label(NamedTuple):
    """An empty `upos`, and `feats` that are None, are those that the grammar gives the analysis."""

    upos: str
    xpos: str
    feats: str | None = None


@lru_cache(1024)
def _upos(facts: Facts, tags: str) -> str | None:
    return facts.in_tagset(tags, "upos")


class Shape:
    """The tags of an analysis, such as `+Verb+Pos^DB+Adj+PresPart`, and the `kinds` it may be."""

    def __init__(self, facts: Facts, tags: str, guessed: bool) -> None:
        self._facts, self.tags, self.guessed = facts, tags, guessed
        self.groups: list[list[str]] = [[]]  # one for the root, and one for each derivation
        for tag in facts.written_tags(tags):
            if tag.startswith("^"):
                self.groups.append([])
            else:
                self.groups[-1].append(tag)
        self.ending = "".join(self.groups[-1])
        self.verb = bool(self.groups[0]) and self.groups[0][0] in facts.verbs
        self.root = _upos(facts, "".join(self.groups[0])) or "".join(self.groups[0][:1])
        self.kinds: list[Kind] = []

    @property
    def levels(self) -> list[str]:
        """The names under which its labels are counted, the widest first."""
        derived = "".join(self.groups[-1][:2]) if self.groups[1:] else ""
        guess = "?" * self.guessed
        return [f"{guess}~{self.root}", f"{guess}~{self.root}~{derived}", guess + self.tags]

    @cached_property
    def keys(self) -> list[int]:
        """Of its last group, its last tag, its outline and its first derivation."""
        heads = [self.root, *("".join(group[:2]) for group in self.groups[1:])]
        texts = ["?" * self.guessed, self.ending], self.groups[-1][-1:], heads, heads[1:2]
        return [key_of("".join(parts)) for parts in texts]

    @cached_property
    def bits(self) -> int:
        """One for each tag of its last group."""
        return sum({1 << key_of(tag) % 64 for tag in self.groups[-1]})

    @cached_property
    def upos(self) -> str:
        stated = _upos(self._facts, self.tags)
        return stated if stated in UPOS else "X"

    @cached_property
    def features(self) -> dict[str, str]:
        return self._facts.features(self.tags)

    @cached_property
    def feats(self) -> str:
        return "|".join(map("=".join, self.features.items()))

    def feats_as(self, upos: str) -> str:
        """A verb that a corpus takes for a postposition, say, has lost its tense."""
        return "" if upos in _UNINFLECTED and upos not in (self.root, self.upos) else self.feats

    def parts(self, kind: Kind) -> tuple[list[str], list[str], list[str]]:
        """For the CRF: an option's parts for all clues, those for its word's own, and its clues.

        A label with features says all that context bears on. Otherwise the analysis's last tags do.
        """
        tag, ending = f"t {kind.upos} {kind.xpos}", f"e {self.ending}"
        wide, whole = [f"u {kind.upos}", *[tag] * bool(kind.xpos)], f"s {self.tags} {kind.upos}"
        if kind.feats is not None:
            features = [f"f {kind.feats}"] * bool(kind.feats)
            return wide + features, [ending, whole], [tag, *features]
        last = [f"m {each}" for each in self.groups[-1][1:][-2:] or self.groups[-1]]
        root = f"r {self.root} {len(self.groups)} {kind.upos}"
        return [*wide, ending, *last], [whole, root], [tag, ending, *last[-1:]]


class Inventory:
    """Without `stored`, which a model holds, an analysis has the labels of the grammar's facts."""

    def __init__(self, facts: Facts, stored: dict[str, Any] | None = None) -> None:
        self._facts = facts
        stored = stored or {"labels": [], "counts": {}, "frequent": {}}
        self.labels = [Label(*label) for label in stored["labels"]]
        self.frequent: dict[str, Counts] = stored["frequent"]
        self._counts: dict[str, Counts] = stored["counts"]
        self._likely: dict[tuple[str, str], list[tuple[int, float, bool]]] = {}
        self._shapes: dict[tuple[str, bool, str], Shape] = {}

    def shape(self, tags: str, guessed: bool, analysis: str = "") -> Shape:
        """With an analysis that is `frequent`, its own counts come first."""
        key = tags, guessed, analysis
        shape = self._shapes.get(key)
        if shape is None:
            shape = Shape(self._facts, tags, guessed)
            shape.kinds = self._kinds(shape, analysis)
            self._shapes[key] = shape
        return shape

    def forget(self) -> None:
        """Drop the shapes, of which a language may have no end."""
        self._shapes = {}

    def _kinds(self, shape: Shape, analysis: str) -> list[Kind]:
        if not self.labels:
            label = Label(shape.upos, self._facts.in_tagset(shape.tags, "xpos") or "")
            return [Kind(shape, -1, label, 1, True)]
        names = [name for name in shape.levels if name in self._counts]
        names = names or [name.removeprefix("?") for name in shape.levels]
        names = [name for name in names if name in self._counts]
        key = shape.upos if not names else names[-1], analysis
        if key not in self._likely:
            levels = [self._counts[name] for name in names] or [self._unmet(shape)]
            self._likely[key] = _likely(levels + ([self.frequent[analysis]] if analysis else []))
        kinds = []
        for number, share, usual in self._likely[key]:
            label = self.labels[number]
            label = label if label.upos else label._replace(upos=shape.upos)
            kinds.append(Kind(shape, number, label, share, usual))
        return kinds

    def _unmet(self, shape: Shape) -> Counts:
        """For a part of speech that the corpus lacked, the labels that agree with the grammar."""
        everything = self._counts[""]
        alike = [row for row in everything if self.labels[row[0]].upos == shape.upos]
        return alike or everything


def _likely(levels: list[Counts]) -> list[tuple[int, float, bool]]:
    """The labels worth trying, the commonest first: each one's share, and whether it is usual."""
    shares: dict[int, float] = {}
    for counts in levels:
        kept = _SMOOTHING if shares else 0
        total = kept + sum(row[1] for row in counts)
        shares = {number: share * kept / total for number, share in shares.items()}
        for number, count in counts:
            shares[number] = shares.get(number, 0) + count / total
    most = max(shares.values())
    return [
        (number, share, share >= min(most, USUAL_SHARE))
        for number, share in sorted(shares.items(), key=lambda pair: -pair[1])
        if share >= min(most, LEAST_SHARE)
    ]
