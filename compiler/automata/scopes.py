"""The tables of two-level rules, whichever language they were written in.

Rules that govern the same lexical symbols form a scope. Within it, pairs that no context tells
apart are one class, and the automata are built over the few classes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import one_of
from ..memory import Memory
from ..model import Operator, Rule
from .alphabet import EPSILON
from .budget import growing
from .pairs import PairSet
from .regular import EMPTY, Automata, Place, Table, Term, bits, dense

_EDGE, MARKER, _FIRST_CLASS = 1, 2, 3

EVERYWHERE = Place(((EMPTY, EMPTY),), (), None)
Key = tuple[Rule, int]
"""A rule, and a mask of its centre's pairs for one lexical symbol."""


class Statement(NamedTuple):
    """What one instance of a rule says about the pairs `centre`, which have one lexical symbol."""

    rule: Rule
    centre: int
    place: Place


@dataclass(frozen=True, eq=False)
class Constraint:
    """A table that every word must pass. `=>` rules for the same pair share one."""

    rules: tuple[Rule, ...]
    table: Table
    restricts: bool


@dataclass(frozen=True, eq=False)
class Clash:
    """Two `<=` rules that can meet with no winner. `table` accepts the words in which they do.

    The constraints hold neither rule there, so those words survive to be found and shown.
    """

    rules: tuple[Any, ...]
    centres: tuple[Any, ...]
    table: Table


@dataclass(frozen=True, eq=False)
class Application:
    """The words with a marker where a rule's context holds, and where it also demands its centre.

    Its methods take a word as the numbers of its pairs.
    """

    rule: Rule
    centre: int
    scope: "Scope"
    place: Acceptor
    demanded: Acceptor | None

    def table(self) -> Table:
        """Of the words that have its centre in its context."""
        return self.scope.table(self.scope.filled(self.place, self.centre))

    def holds(self, word: Sequence[int], position: int) -> bool:
        return self.mismatch(word, position) is None

    def mismatch(self, word: Sequence[int], position: int) -> tuple[int, int] | None:
        """The position at which the context fails, with a mask of what would have fitted there."""
        scope = self.scope
        if refusal := self.place.refusal(scope.marked(word[:position], word[position + 1 :])):
            own = (c for label, c in enumerate(scope.members, _FIRST_CLASS) if label in refusal[1])
            return refusal[0] - bool(scope.pairs.edge), sum(own)
        return None

    def gives(self, word: Sequence[int], position: int) -> bool:
        own = self.centre >> word[position] & 1 and self.rule.operator is not Operator.NEVER
        return bool(own and self.holds(word, position))

    def demands(self, word: Sequence[int], position: int, gap: bool = False) -> bool:
        """At a pair, or in the gap before it."""
        if self.demanded is None:
            return False
        places = self.scope.gaps(self.demanded, self.centre) if gap else self.demanded
        return not places.refusal(self.scope.marked(word[:position], word[position + (not gap) :]))


@dataclass
class TwoLevel:
    """A file's rules as tables, with the places at which each applies."""

    constraints: list[Constraint] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    applications: dict[Rule, list[Application]] = field(default_factory=lambda: defaultdict(list))
    centres: dict[Rule, int] = field(default_factory=lambda: defaultdict(int))
    ungoverned: set[int] = field(default_factory=set)
    """Lexical symbols whose rules are left out, because one of them has an error."""

    def take(self, other: "TwoLevel") -> None:
        self.constraints += other.constraints
        self.clashes += other.clashes
        for rule, applications in other.applications.items():
            self.applications[rule] += applications


def compile_scopes(
    kind: "type[Scope]",
    statements: Mapping[int, list[Statement]],
    pairs: PairSet,
    result: TwoLevel,
    max_states: int,
    memory: Memory,
) -> None:
    """Add the tables of the statements about each lexical symbol."""
    found: dict[tuple[Rule, ...], dict[int, list[Statement]]] = defaultdict(dict)
    for symbol, own in sorted(statements.items()):
        found[tuple(dict.fromkeys(statement.rule for statement in own))][symbol] = own
    for rules, scope in found.items():
        make = partial(kind.compiled, pairs, scope, max_states)
        result.take(memory.recall(("rules", rules, *scope), (pairs.pairs, scope), make))


class Classes:
    """The classes of pairs that some masks tell apart, and automata over them."""

    def __init__(self, pairs: PairSet, masks: Iterable[int], max_states: int) -> None:
        self.pairs, self._max_states = pairs, max_states
        self.members = [pairs.all]
        for mask in sorted(masks):
            self.members = [part for c in self.members for part in (c & mask, c & ~mask) if part]
        self.automata = Automata(self.labels, max_states)
        self.frame = pairs.all, pairs.edge
        self.marker = one_of([MARKER])
        self._pair_labels = [0] * len(pairs.pairs)
        for label, members in enumerate(self.members, _FIRST_CLASS):
            for index in bits(members):
                self._pair_labels[index] = label

    @property
    def words(self) -> Acceptor:
        inside, edge = ("repetition", (self.pairs.all,)), self.pairs.edge
        return self.automata.of(("sequence", (edge, inside, edge)) if edge else inside)

    def labels(self, mask: int) -> list[int]:
        labels = [label for label, c in enumerate(self.members, _FIRST_CLASS) if c & mask]
        return [_EDGE, *labels] if mask & self.pairs.edge else labels

    def marked(self, before: Sequence[int], after: Sequence[int]) -> list[int]:
        """The labels of these pairs, with the marker between."""
        edge = [_EDGE] * bool(self.pairs.edge)
        left, right = ([self._pair_labels[pair] for pair in side] for side in (before, after))
        return [*edge, *left, MARKER, *right, *edge]

    def table(self, words: Acceptor) -> Table:
        return dense(words, self._pair_labels, _EDGE if self.pairs.edge else None)

    def growing(self, rule: Rule) -> AbstractContextManager[None]:
        return growing(f'rule "{rule.name}"', rule.span, self._max_states)


class Scope(Classes):
    def __init__(
        self, pairs: PairSet, statements: dict[int, list[Statement]], max_states: int
    ) -> None:
        self.pairs, self.statements = pairs, statements
        self._grouped = {symbol: _grouped(own) for symbol, own in statements.items()}
        masks = {1 << index for symbol in statements for index in bits(pairs.of_lexical(symbol))}
        for place in self.places():
            masks |= place.masks()
        super().__init__(pairs, masks, max_states)
        self.environment = cache(
            lambda place: self.automata.environment(place, self.marker, self.frame)
        )

    def places(self) -> Iterable[Place]:
        return {p for keys in self._grouped.values() for own in keys.values() for p in own}

    @classmethod
    def compiled(
        cls, pairs: PairSet, statements: dict[int, list[Statement]], max_states: int
    ) -> TwoLevel:
        cls(pairs, statements, max_states)._add_to(result := TwoLevel())
        return result

    def _add_to(self, result: TwoLevel) -> None:
        forbidden: dict[tuple[bool, tuple[Rule, ...]], list[Acceptor]] = defaultdict(list)
        for symbol, grouped in self._grouped.items():
            places = {}
            for key, parts in grouped.items():
                with self.growing(key[0]):
                    places[key] = self.automata.union(map(self.environment, parts))
            with self.growing(key[0]):
                every = self.pairs.of_lexical(symbol)
                for rules, words in self._restrictions(every, places):
                    forbidden[True, rules].append(words)
                demanded = self.demanded(symbol, places, result)
                for (rule, centre), place in demanded.items():
                    gap = centre if symbol == EPSILON else 0
                    forbidden[False, (rule,)].append(self.filled(place, every & ~centre, gap))
                for (rule, centre), place in places.items():
                    if rule.operator is Operator.NEVER:
                        forbidden[False, (rule,)].append(self.filled(place, centre))
                    own = Application(rule, centre, self, place, demanded.get((rule, centre)))
                    result.applications[rule].append(own)
        for (restricts, rules), wrong in forbidden.items():
            with self.growing(rules[-1]):
                allowed = self.automata.without(self.words, self.automata.union(wrong))
            result.constraints.append(Constraint(rules, self.table(allowed), restricts))

    def _restrictions(
        self, every: int, places: dict[Key, Acceptor]
    ) -> Iterator[tuple[tuple[Rule, ...], Acceptor]]:
        """For each pair that `=>` rules restrict: those, and the words with it elsewhere."""
        for index in bits(every):
            keys = [key for key in places if key[0].operator.restricts and key[1] >> index & 1]
            if keys:
                allowed = self.automata.union(places[key] for key in keys)
                words = self.filled(
                    self.automata.without(self.environment(EVERYWHERE), allowed), 1 << index
                )
                yield tuple(dict.fromkeys(rule for rule, _ in keys)), words

    def demanded(
        self, symbol: int, places: dict[Key, Acceptor], result: TwoLevel
    ) -> dict[Key, Acceptor]:
        """Where each `<=` holds."""
        return {key: place for key, place in places.items() if key[0].operator.demands}

    def gaps(self, marked: Acceptor, insertions: int) -> Acceptor:
        """Those of these places at which one of the insertions is missing."""
        return marked

    def filled(self, marked: Acceptor, mask: int, insertions: int = 0) -> Acceptor:
        """The words with one of these pairs for the marker, or with a gap for `insertions`."""
        words = self.automata.mapped(marked, {MARKER: self.labels(mask)})
        if insertions:
            missing = self.automata.mapped(self.gaps(marked, insertions), {MARKER: [0]})
            words = self.automata.union([words, missing])
        return words


def _grouped(statements: list[Statement]) -> dict[Key, list[Place]]:
    """A rule's instances with one centre become one place, as far as their exceptions allow."""
    contexts: dict[Key, dict[Any, list[tuple[Term, Term]]]] = defaultdict(lambda: defaultdict(list))
    for rule, centre, place in statements:
        contexts[rule, centre][place.exceptions, place.skipped] += place.contexts
    return {
        key: [Place(tuple(own), *rest) for rest, own in places.items()]
        for key, places in contexts.items()
    }
