"""The grammar model, into which every source format is read. Each part keeps its source position.

A symbol is a string: one character, or the name of a tag (`+Noun`), an archiphoneme (`<A>`) or a
flag diacritic (`@P.Case.Nom@`). The morpheme boundary is `BOUNDARY`, so that `+` can be a letter.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

from .source import Span

Symbols = tuple[str, ...]

BOUNDARY = "<+>"
NOTHING = ""
FLAG = re.compile(r"@([PNRDCU])\.([^.@]+)(?:\.([^@]+))?@")


def written(symbols: Symbols) -> str:
    """Symbols in the writer's notation."""
    return "".join("+" if symbol == BOUNDARY else symbol for symbol in symbols) or "0"


@dataclass(frozen=True)
class Text:
    """Symbols in a row. A pattern over analyses reads the same text as `analysis`, with its tags.

    `objection` says why it is probably a slip where lexical symbols are meant.
    """

    symbols: Symbols
    analysis: Symbols
    span: Span
    objection: str = ""


@dataclass(frozen=True)
class Name:
    """A set, a named pattern or a variable; in a continuation, a lexicon."""

    name: str
    span: Span


@dataclass(frozen=True)
class Anything:
    span: Span


@dataclass(frozen=True)
class Edge:
    span: Span


@dataclass(frozen=True)
class Pair:
    lexical: Pattern
    surface: Pattern
    span: Span


@dataclass(frozen=True)
class Sequence:
    items: tuple[Pattern, ...]
    span: Span


@dataclass(frozen=True)
class Choice:
    """An optional part is a choice with an empty sequence."""

    items: tuple[Pattern, ...]
    span: Span


@dataclass(frozen=True)
class Repetition:
    item: Pattern
    span: Span


@dataclass(frozen=True)
class Difference:
    """The first item, less all the others."""

    items: tuple[Pattern, ...]
    span: Span


Pattern = Text | Name | Anything | Edge | Pair | Sequence | Choice | Repetition | Difference


def parts(pattern: Pattern) -> list[Pattern]:
    """The pattern and everything inside it."""
    found = [pattern]
    for part in found:
        match part:
            case Sequence(items) | Choice(items) | Difference(items):
                found += items
            case Pair(lexical, surface):
                found += lexical, surface
            case Repetition(item):
                found.append(item)
    return found


class Definition(NamedTuple):
    name: Name
    pattern: Pattern


class Context(NamedTuple):
    left: Pattern
    right: Pattern


class Variable(NamedTuple):
    name: Name
    values: Pattern


@dataclass
class Environment:
    """Where a rule holds. The variables of each group range in step."""

    contexts: list[Context] = field(default_factory=list)
    exceptions: list[Context] = field(default_factory=list)
    skipped: list[Pattern] = field(default_factory=list)
    variables: list[tuple[Variable, ...]] = field(default_factory=list)

    def patterns(self) -> list[Pattern]:
        sides = [side for context in self.contexts + self.exceptions for side in context]
        return [*sides, *self.skipped, *(each.values for group in self.variables for each in group)]


class Operator(Enum):
    ONLY = "=>"
    ALWAYS = "<="
    ALWAYS_AND_ONLY = "<=>"
    NEVER = "/<="

    @property
    def restricts(self) -> bool:
        return self in (Operator.ONLY, Operator.ALWAYS_AND_ONLY)

    @property
    def demands(self) -> bool:
        return self in (Operator.ALWAYS, Operator.ALWAYS_AND_ONLY)


@dataclass(eq=False)
class Rule:
    name: str
    span: Span
    centre: Pattern
    operator: Operator
    environment: Environment
    overrides: list[Name] = field(default_factory=list)
    filters: bool = False


@dataclass(eq=False)
class Rewrite:
    name: str
    span: Span
    target: Pattern
    replacement: Pattern
    environment: Environment
    optional: bool = False
    after: bool = False


class Use(Enum):
    """A restriction on the words that pass through an entry."""

    ANALYSIS_ONLY = "analysis-only"
    GUESS_ONLY = "guess-only"


class Entry(NamedTuple):
    """Either its two sides, or a `pattern` that gives them. With no continuation, it ends."""

    analysis: Symbols
    lexical: Symbols
    span: Span
    continuation: Pattern | None = None
    weight: float = 0.0
    uses: frozenset[Use] = frozenset()
    pattern: Pattern | None = None


@dataclass(eq=False)
class Lexicon:
    name: Name
    continuation: Pattern | None = None
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class Test:
    """`given` must have exactly the results `expected`."""

    kind: Literal["surfaces", "forms", "analyses", "unknown"]
    given: Symbols
    expected: tuple[str, ...]
    span: Span


class Fact(NamedTuple):
    key: Name
    subjects: tuple[Name, ...]
    values: tuple[Name, ...]


@dataclass
class Grammar:
    """`unread` has the kinds of statement, and the names, of which a part could not be read."""

    definitions: dict[str, Definition] = field(default_factory=dict)
    defaults: list[Pattern] = field(default_factory=list)
    free: list[Pattern] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    rewrites: list[Rewrite] = field(default_factory=list)
    lexicons: dict[str, Lexicon] = field(default_factory=dict)
    forbidden: list[Pattern] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)


ROOT = "Root"
KEYS = "Keys"
"""Words start at one. The other leads from lemmas to keys for search, and no rule applies to it."""
