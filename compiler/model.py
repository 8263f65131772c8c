"""The grammar model, into which every source format is read. Each part keeps its source position.

A symbol is a string: one character, or the name of a tag (`+Noun`), an archiphoneme (`<A>`) or a
flag diacritic (`@P.Case.Nom@`). The morpheme boundary is `BOUNDARY`, so that `+` can be a letter.

A grammar in HFST's formats is `foreign`. It has the same lexicons, and its rules are `layers`.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain
from typing import Any, Literal, NamedTuple

from .source import Span

Symbols = tuple[str, ...]

BOUNDARY = "<+>"
NOTHING = ""
FLAG = re.compile(r"@([PNRDCU])\.([^.@]+)(?:\.([^@]+))?@")


def is_letter(symbol: str) -> bool:
    """A longer symbol such as `sh` is a letter too, and no tag."""
    return any(map(str.isalpha, symbol)) and all(
        c in "'’" or unicodedata.category(c)[0] in "LM" for c in symbol
    )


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


@dataclass(frozen=True, eq=False)
class Operation:
    """An operator that only twolc or xfst has, by its name in `automata.relations`.

    `numbers` are a weight, or the least and the most repeats.
    """

    kind: str
    items: tuple[Pattern, ...]
    span: Span
    numbers: tuple[float, ...] = ()


class Replacement(NamedTuple):
    """One of the parallel parts of a replace rule. `lower` says which sides of a context are."""

    mappings: tuple[Pattern, ...]
    contexts: tuple[Context, ...]
    lower: tuple[bool, bool]


@dataclass(frozen=True, eq=False)
class Replace:
    """An xfst replace rule that reads its upper side."""

    arrow: str
    parts: tuple[Replacement, ...]
    span: Span


@dataclass(frozen=True, eq=False)
class Transducer:
    """One that was compiled elsewhere: a `Graph` whose labels are indexes into `symbols`."""

    graph: Any
    symbols: Symbols
    span: Span


@dataclass(frozen=True, eq=False)
class Lexicons:
    """The words of a lexc file that a script reads."""

    lexicons: dict[str, Lexicon]
    span: Span


Pattern = (Text | Name | Anything | Edge | Pair | Sequence | Choice | Repetition | Difference) | (
    Operation | Replace | Transducer | Lexicons
)


def parts(pattern: Pattern) -> list[Pattern]:
    """The pattern and everything inside it. A part that is shared comes once."""
    found, seen = [pattern], {id(pattern)}
    for part in found:
        for item in _items(part):
            if id(item) not in seen:
                seen.add(id(item))
                found.append(item)
    return found


def _items(pattern: Pattern) -> Iterable[Pattern]:
    match pattern:
        case Sequence(items) | Choice(items) | Difference(items) | Operation(_, items):
            return items
        case Pair(lexical, surface):
            return lexical, surface
        case Repetition(item):
            return (item,)
        case Replace(_, own):
            return [item for part in own for item in chain(part.mappings, *part.contexts)]
        case Lexicons(lexicons):
            return [e.pattern for each in lexicons.values() for e in each.entries if e.pattern]
    return ()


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
    """With `whole`, the centre is a pattern that stands in the context as one: twolc's `<[ ]>`."""

    name: str
    span: Span
    centre: Pattern
    operator: Operator
    environment: Environment
    overrides: list[Name] = field(default_factory=list)
    filters: bool = False
    whole: bool = False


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
    """`given` must have exactly the results `expected`.

    In a `paradigm`, each form must also have `given` as an analysis, and no `refused` form may.
    """

    kind: Literal["surfaces", "forms", "analyses", "unknown", "paradigm"]
    given: Symbols
    expected: tuple[str, ...]
    span: Span
    refused: tuple[str, ...] = ()


class PairTest(NamedTuple):
    """A string of pairs that a file's rules must accept, or must not."""

    pairs: tuple[tuple[str, str], ...] | None  # None if its two lines do not match
    accepted: bool
    span: Span


@dataclass(eq=False)
class RuleFile:
    """A twolc file. A `Name` in it is a variable, a definition, a set or else a symbol.

    `resolves` says that of two `<=` rules in conflict, the one with the narrower context wins.
    """

    span: Span
    alphabet: list[Pattern] = field(default_factory=list)
    diacritics: list[Name] = field(default_factory=list)
    sets: dict[str, tuple[Pattern, ...]] = field(default_factory=dict)
    definitions: list[Definition] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    tests: list[PairTest] = field(default_factory=list)
    resolves: bool = False


class Fact(NamedTuple):
    key: Name
    subjects: tuple[Name, ...]
    values: tuple[Name, ...]


@dataclass
class Grammar:
    """`unread` has the kinds of statement, and the names, of which a part could not be read.

    `layers` apply in turn to the lexical side of the words, and `filters` lead to their analyses.
    """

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
    foreign: bool = False
    boundaries: Symbols = ()
    filters: list[Pattern] = field(default_factory=list)
    layers: list[RuleFile | Pattern] = field(default_factory=list)


ROOT = "Root"
KEYS = "Keys"
"""Words start at one. The other leads from lemmas to keys for search, and no rule applies to it."""
