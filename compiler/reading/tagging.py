"""Reading a tagger's rules, line by line, and checking the tags that they name."""

import re
import unicodedata
from itertools import product
from math import prod
from typing import Any

from lark import Token, Tree

from fstlib import Morphology
from fstlib.tagging import Model
from fstlib.tagging.rules import (
    ANYTHING,
    EDGE,
    KEYS,
    MAX_PLACES,
    SHAPES,
    Place,
    Rule,
    Test,
    known_names,
)

from ..diagnostics import Fault, did_you_mean, listed
from ..limits import MAX_CHOICES, MAX_NESTING
from ..source import Span
from .parsers import parsed, parser, too_deep

_WORDS = {
    "NAME": "a tag",
    "STRING": 'a "word"',
    "QMARK": "`?` for the word to decide",
    "_ARROW": "`->`",
    "RBRACE": "`}`",
    "RPAR": "`)`",
    "OF": "`of`",
}


class RuleReader:
    def __init__(self, grammar: Morphology, model: Model | None) -> None:
        self.rules: list[Rule] = []
        self._facts = grammar.facts
        self._known = known_names(grammar.facts, model.labels() if model else [])
        self._sets: dict[str, Test] = {}

    def read(self, line: Span) -> None:
        self._line = line
        if re.sub(r'"[^"]*"', "", line.text).count("{") + line.text.count("!!") > MAX_NESTING:
            raise too_deep(line)
        tree = parsed(
            parser(__file__, "tagging.lark", "line", positions=True), "line", line, _WORDS
        )
        try:
            if tree.data == "definition":
                self._define(*tree.children)
            elif tree.data == "rule":
                self.rules.append(self._rule(*tree.children))
        except RecursionError:
            raise too_deep(line) from None

    def _span(self, node: Any) -> Span:
        place: Any = node if isinstance(node, Token) else node.meta
        start = self._line.start
        return Span(self._line.source, start + place.start_pos, start + place.end_pos)

    def _define(self, name: Token, test: Tree[Token]) -> None:
        if name in self._sets or self._meanings(name):
            raise Fault(f"`{name}` already names a set or a tag", self._span(name))
        self._sets[name] = ANYTHING  # so that an error in it is not reported again at each use
        self._sets[name] = self._test(test)

    def _rule(self, left: Any, centre: Any, right: Any, action: Any) -> Rule:
        own = ANYTHING if centre.children[0] is None else self._test(centre.children[0])
        target, *old = map(self._test, action.children)
        if ((), ()) in target:
            raise Fault("every reading passes this, so the rule does nothing", self._span(action))
        return Rule(
            self._context(left, 0),
            own,
            self._context(right, len(right.children) - 1),
            target,
            action.data == "remove",
            old[0] if old else (),
        )

    def _context(self, tree: Any, outermost: int) -> list[Place]:
        if len(tree.children) > MAX_PLACES:
            raise Fault(f"this is longer than MAX_PLACES, {MAX_PLACES} words", self._span(tree))
        places = []
        for number, place in enumerate(tree.children):
            if place.data != "edge":
                maybe, test = place.children[0].children
                count = {"once": "", "optional": "?", "repeated": "*"}[place.data]
                places.append(Place(self._test(test), maybe is None, count))
            elif number == outermost:
                places.append(Place(EDGE))
            else:
                raise Fault("nothing stands beyond the edge of a sentence", self._span(place))
        return places

    def _test(self, tree: Any) -> Test:
        first: Any = tree.children[0] if tree.children else None
        match tree.data:
            case "test":
                return self._all([*map(self._test, tree.children)], tree)
            case "choice":
                choices = [choice for child in tree.children for choice in self._test(child)]
                return list(dict.fromkeys(choices))
            case "negation":
                opposites: list[Test] = [
                    [*(((), (name,)) for name in have), *(((name,), ()) for name in lack)]
                    for have, lack in self._test(first)
                ]
                return self._all(opposites, tree)
            case "anything":
                return ANYTHING
            case "word":
                names = [self._pair("word", first, tree)]
            case "pair":
                names = [self._pair(*tree.children, tree)]  # type: ignore[call-arg]
            case _ if first in self._sets:
                return self._sets[first]
            case _:
                names = self._meanings(first) or self._unknown(first)
        return [((name,), ()) for name in names]

    def _all(self, tests: list[Test], tree: Any) -> Test:
        """The choices that pass every test."""
        if prod(map(len, tests)) > MAX_CHOICES:
            raise Fault(
                f"this has more than MAX_CHOICES, {MAX_CHOICES:,} choices", self._span(tree)
            )
        choices = []
        for picked in product(*tests):
            have, lack = ({name for choice in picked for name in choice[side]} for side in (0, 1))
            keys = [name.partition("=")[0] for name in have]
            single = [key for key in keys if key not in ("tag", "prefix", "suffix", "shape")]
            if not have & lack and len(single) == len(set(single)):
                choices.append((tuple(sorted(have)), tuple(sorted(lack))))
        if not choices:
            raise Fault("no reading can pass this", self._span(tree), "write `{A, B}` for A or B")
        return list(dict.fromkeys(choices))

    def _meanings(self, name: str) -> list[str]:
        """A bare name is a part of speech or a model's tag, or else a tag of the grammar."""
        return [each for each in (f"upos={name}", f"xpos={name}") if each in self._known] or [
            each for each in (f"tag={name}", f"tag=+{name}", f"tag=<{name}>") if each in self._known
        ]

    def _unknown(self, name: Token) -> list[str]:
        tags = [
            n.partition("=")[2] for n in self._known if n.startswith(("upos=", "xpos=", "tag="))
        ]
        hint = did_you_mean(name, [*sorted(tags), *self._sets], f'write a word in quotes: "{name}"')
        raise Fault(f"no tag or set is named `{name}`", self._span(name), hint)

    def _pair(self, key: str, written: str, tree: Any) -> str:
        value = written[1:-1].replace('""', '"') if written.startswith('"') else str(written)
        value = unicodedata.normalize("NFC", value).replace("’", "'")
        if key in ("word", "prefix", "suffix"):
            return f"{key}={self._facts.lower(value)}"
        name = f"{key}={value}"
        if key == "lemma" or name in self._known or (key == "shape" and value in SHAPES):
            return name
        if key == "shape":
            raise Fault(
                f"no shape is named `{value}`", self._span(tree), f"try {listed(SHAPES, 'or')}"
            )
        hint = did_you_mean(
            name, sorted([*self._known, *(f"{each}={value}" for each in KEYS if each != key)])
        )
        raise Fault(f"no reading has `{name}`", self._span(tree), hint)
