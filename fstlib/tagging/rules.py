"""Tagging rules as data: what `morphc rules` compiles and Brill's method learns.

A rule tests names that a word's option bears: `word=`, `lemma=`, `upos=`, `xpos=`, `tag=` for each
tag of its analysis, `prefix=`, `suffix=`, `shape=`, and each of its features.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .kernel.matching import Program

if TYPE_CHECKING:
    from ..facts import Facts
    from .inventory import Label
    from .kernel.lexicon import Option, Word

MAX_PLACES = 32
"""On one side of a rule."""

SHAPES = ("capital", "capitals", "lower", "digit", "hyphen")
KEYS = ("word", "lemma", "upos", "xpos", "tag", "prefix", "suffix", "shape")
_BARE = re.compile(r"(?!(?:not|instead|of|maybe|set)$)(?:[^\W_][\w$+:.-]*|-[^\W_]+-)")

Test = Sequence[tuple[Sequence[str], Sequence[str]]]
"""Choices, of which one must hold: the names to have, and the names to lack."""

ANYTHING: Test = (((), ()),)
EDGE: Test = ()


class Place(NamedTuple):
    """A word of a context. If `careful`, all its readings must pass. `times` is "", "?" or "*"."""

    test: Test
    careful: bool = True
    times: str = ""


class Rule(NamedTuple):
    """It selects `target`, or `removes` it, or with `old` puts it in the place of that choice."""

    left: Sequence[Place]
    centre: Test
    right: Sequence[Place]
    target: Test
    removes: bool = False
    old: Test = ()

    @classmethod
    def from_json(cls, stored: list[Any]) -> Rule:
        left, centre, right, *rest = stored
        if max(len(left), len(right)) > MAX_PLACES:
            raise ValueError("a rule is too long")
        return cls([Place(*p) for p in left], centre, [Place(*p) for p in right], *rest)

    def names(self) -> set[str]:
        tests = [self.centre, self.target, self.old, *(p.test for p in [*self.left, *self.right])]
        return {name for test in tests for choice in test for names in choice for name in names}


def program(rules: Sequence[Rule], mentioned: set[str], facts: Facts) -> Program | None:
    return Program(rules, _namer(mentioned, facts)) if rules else None


def _namer(mentioned: set[str], facts: Facts) -> Callable[[Word, Option], frozenset[str]]:
    wanted = frozenset(mentioned)
    starts, ends = (
        {len(name) - len(key) for name in wanted if name.startswith(key)}
        for key in ("prefix=", "suffix=")
    )
    of_kinds: dict[object, frozenset[str]] = {}

    def names_of(word: Word, option: Option) -> frozenset[str]:
        kind, lower = option.kind, word.lower
        key = kind.shape.tags, kind.label
        if key not in of_kinds:
            feats = kind.shape.feats_as(kind.upos) if kind.feats is None else kind.feats
            tags = [f"tag={tag}" for tag in facts.written_tags(kind.shape.tags)]
            names = [f"upos={kind.upos}", f"xpos={kind.xpos}", *tags, *feats.split("|")]
            of_kinds[key] = wanted.intersection(names)
        own = [f"word={lower}", f"lemma={option.lemma}", *shapes(word.plain)]
        own += [f"prefix={lower[:size]}" for size in starts]
        own += [f"suffix={lower[-size:]}" for size in ends]
        found = wanted.intersection(own)
        return of_kinds[key] | found if found else of_kinds[key]

    return names_of


def shapes(form: str) -> list[str]:
    digit = not form.isalpha() and any(map(str.isdigit, form))
    tests = form[:1].isupper(), form.isupper(), form.islower(), digit, "-" in form
    return [f"shape={name}" for name, holds in zip(SHAPES, tests, strict=True) if holds]


def tag_names(labels: Iterable[Label]) -> set[str]:
    return {
        f"{key}={tag}"
        for label in labels
        for key, tag in zip(("upos", "xpos"), label, strict=False)
        if tag
    }


def known_names(facts: Facts, labels: Sequence[Label]) -> set[str]:
    """The tags and features that a reading may have, with a model's labels if there are any."""
    names = {f"tag={tag}" for tag in facts.tag_names} | tag_names(labels)
    names |= {pair for pair in facts.values_in("ud") if not pair.endswith("=_")}
    names |= {pair for label in labels for pair in (label.feats or "").split("|") if pair}
    if not any(label.upos for label in labels):
        names |= {f"upos={tag}" for tag in {"X", *facts.values_in("upos")}}
    return names if labels else names | {f"xpos={tag}" for tag in facts.values_in("xpos")}


def label_test(label: Label, labels: Sequence[Label]) -> Test:
    """The shortest test that only this one of the labels passes."""
    names = sorted(tag_names([label]))
    if label.xpos and sum(other.xpos == label.xpos for other in labels) == 1:
        names = names[-1:]
    return ((names, ()),)


def written(rule: Rule, known: set[str]) -> str:
    """In the notation that `morphc rules` reads. `known` holds the `tag_names` of its model."""

    def name(full: str) -> str:
        key, _, value = full.partition("=")
        quoted = '"' + value.replace('"', '""') + '"'
        if key == "word":
            return quoted
        alone = (f"upos={value}" in known) != (f"xpos={value}" in known)
        if _BARE.fullmatch(value):
            return value if alone and key in ("upos", "xpos") else full
        return f"{key}={quoted}"

    def test(choices: Test) -> str:
        texts = [
            "&".join([*map(name, have), *(f"!{name(each)}" for each in lack)]) or "_"
            for have, lack in choices
        ]
        return ".#." if not texts else texts[0] if len(texts) == 1 else f"{{{', '.join(texts)}}}"

    def place(each: Place) -> str:
        text = "maybe " * (not each.careful) + test(each.test)
        return f"({text})" if each.times == "?" else text + each.times

    centre = f"?&{test(rule.centre)}".removesuffix("&_")
    context = " ".join([*map(place, rule.left), centre, *map(place, rule.right)])
    change = f" instead of {test(rule.old)}" if rule.old else ""
    return f"{context} -> {'not ' * rule.removes}{test(rule.target)}{change}"
