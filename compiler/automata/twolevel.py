"""Two-level rules (Koskenniemi 1983) as tables over the possible pairs.

Rules that govern the same lexical symbols form a scope. Within it, pairs that no context tells
apart are one class, and the automata are built over the few classes. A rule's environment is the
language of words in which one marker stands for the centre: for `y:i <=> C _ +:?`, the words `...C
◆ +:?...`. `=>` forbids y:i for the marker in all other words, `<=` forbids y's other pairs for it
in these, and `/<=` forbids y:i in these (Yli-Jyrä and Koskenniemi 2004).
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import combinations

from ..diagnostics import Fault, Report, did_you_mean
from ..model import Grammar, Operator, Rule
from ..source import Span
from .alphabet import EPSILON
from .budget import growing
from .expansion import Expansion
from .graph import Fst, Ints
from .pairs import Pairs
from .regular import (
    Automata,
    Place,
    any_of,
    bits,
    both,
    dense,
    image,
    is_empty,
    mapping,
    one_of,
    sequence,
)

_EDGE, _MARKER, _FIRST_CLASS = 1, 2, 3


@dataclass(frozen=True)
class Statement:
    """What one instance of a rule says about the pairs `centre`, which have one lexical symbol."""

    rule: Rule
    centre: int
    place: Place


@dataclass(frozen=True, eq=False)
class Constraint:
    """A table that every word must pass. `=>` rules for the same pair share one."""

    rules: tuple[Rule, ...]
    table: Ints


@dataclass(frozen=True, eq=False)
class Clash:
    """Two `<=` rules that can meet with no winner. `table` accepts the words in which they do.

    The constraints hold neither rule there, so those words survive to be found and shown.
    """

    rules: tuple[Rule, Rule]
    centres: tuple[int, int]
    table: Ints


@dataclass
class TwoLevel:
    """`applications` gives, for each rule, ways to make tables of the words in which it applies."""

    constraints: list[Constraint] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    applications: dict[Rule, list[Callable[[], Ints]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    centres: dict[Rule, int] = field(default_factory=lambda: defaultdict(int))
    ungoverned: set[int] = field(default_factory=set)
    """Lexical symbols whose rules are left out, because one of them has an error."""


def compile_rules(
    grammar: Grammar, expansion: Expansion, pairs: Pairs, report: Report, max_states: int
) -> TwoLevel:
    result = TwoLevel()
    statements: dict[int, list[Statement]] = defaultdict(list)
    for rule, centres in expansion.centres.items():
        errors = report.errors
        _check_overrides(rule, grammar, report)
        masks = []
        for centre in centres:
            try:
                masks.append(pairs.centre(centre, rule.centre.span))
            except Fault as fault:
                report.add(fault.diagnostic)
        instances = expansion.rules.get(rule, [])
        for instance in instances:
            for part in instance.surroundings.parts():
                for typo in pairs.impossible(part):
                    report.add(typo.diagnostic)
        for mask in masks:
            result.centres[rule] |= mask
        if errors < report.errors or not instances:
            result.ungoverned |= _lexical_symbols(pairs, result.centres[rule])
            continue
        for mask, instance in zip(masks, instances, strict=True):
            place = Place.of(instance.surroundings, pairs.term)
            for symbol in _lexical_symbols(pairs, mask):
                statements[symbol].append(Statement(rule, mask & pairs.of_lexical(symbol), place))
    scopes: dict[tuple[Rule, ...], dict[int, list[Statement]]] = defaultdict(dict)
    for symbol, own in sorted(statements.items()):
        if symbol not in result.ungoverned:
            scopes[tuple(dict.fromkeys(statement.rule for statement in own))][symbol] = own
    for rules, scope in scopes.items():
        with growing(*_growing(rules), max_states):
            _Scope(pairs, scope, max_states).add_to(result)
    return result


def _lexical_symbols(pairs: Pairs, mask: int) -> set[int]:
    return {pairs.pairs[index][0] for index in bits(mask)}


def _check_overrides(rule: Rule, grammar: Grammar, report: Report) -> None:
    names = [other.name for other in grammar.rules if other is not rule]
    for name in rule.overrides:
        if name.name not in names:
            report.error(
                f'no other rule is named "{name.name}"', name.span, did_you_mean(name.name, names)
            )
        elif rule.operator is Operator.ONLY:
            report.error("a `=>` rule demands nothing, so it overrides nothing", name.span)
        elif any(
            o.name == name.name and _overrides(o, rule) for o in grammar.rules if o is not rule
        ):
            report.error(f'"{rule.name}" and "{name.name}" override each other', name.span)


def _overrides(rule: Rule, other: Rule) -> bool:
    return rule is not other and any(name.name == other.name for name in rule.overrides)


def _growing(rules: Iterable[Rule]) -> tuple[str, Span]:
    rule = list(rules)[-1]
    return f'rule "{rule.name}"', rule.span


class _Scope:
    def __init__(
        self, pairs: Pairs, statements: dict[int, list[Statement]], max_states: int
    ) -> None:
        self._pairs, self._statements, self._max_states = pairs, statements, max_states
        masks = {mask for own in statements.values() for each in own for mask in each.place.masks()}
        masks |= {1 << index for symbol in statements for index in bits(pairs.of_lexical(symbol))}
        self._classes = [pairs.all]
        for mask in sorted(masks):
            self._classes = [part for c in self._classes for part in (c & mask, c & ~mask) if part]
        self._pair_labels = [0] * len(pairs.pairs)
        for label, members in enumerate(self._classes, _FIRST_CLASS):
            for index in bits(members):
                self._pair_labels[index] = label
        self._automata = Automata(self._labels, max_states)
        self._edge, self._marker = one_of([_EDGE]), one_of([_MARKER])
        self._inside = any_of(self._labels(pairs.all))
        self._words = self._automata.minimal(sequence(self._edge, self._inside, self._edge))
        self._environment = cache(
            lambda place: self._automata.environment(place, self._marker, (pairs.all, pairs.edge))
        )
        self._everywhere = self._environment(
            Place(((("sequence", ()), ("sequence", ())),), (), None)
        )

    def _labels(self, mask: int) -> list[int]:
        labels = [label for label, c in enumerate(self._classes, _FIRST_CLASS) if c & mask]
        return [_EDGE, *labels] if mask & self._pairs.edge else labels

    def add_to(self, result: TwoLevel) -> None:
        forbidden: dict[tuple[bool, tuple[Rule, ...]], list[Fst]] = defaultdict(list)
        applications: dict[Rule, list[Callable[[], Fst]]] = defaultdict(list)
        for symbol, own in self._statements.items():
            grouped: dict[tuple[Rule, int], list[Fst]] = defaultdict(list)
            for each in own:
                with growing(*_growing([each.rule]), self._max_states):
                    grouped[each.rule, each.centre].append(self._environment(each.place))
            with growing(*_growing(each.rule for each in own), self._max_states):
                places = {key: self._automata.union(parts) for key, parts in grouped.items()}
                every = self._pairs.of_lexical(symbol)
                for rules, words in self._restrictions(every, places):
                    forbidden[True, rules].append(words)
                demanded = self._resolve(symbol, places, result.clashes)
                for (rule, centre), place in places.items():
                    if rule.operator.demands:
                        gap = centre if symbol == EPSILON else 0
                        words = self._filled(demanded[rule, centre], every & ~centre, gap)
                        forbidden[False, (rule,)].append(words)
                    if rule.operator is Operator.NEVER:
                        forbidden[False, (rule,)].append(self._filled(place, centre))
                    applications[rule].append(partial(self._filled, place, centre))
        for (_, rules), parts in forbidden.items():
            with growing(*_growing(rules), self._max_states):
                allowed = self._automata.without(self._words, self._automata.union(parts))
            result.constraints.append(Constraint(rules, self._table(allowed)))
        for rule, makers in applications.items():
            result.applications[rule] += [lambda make=make: self._table(make()) for make in makers]

    def _restrictions(
        self, every: int, places: dict[tuple[Rule, int], Fst]
    ) -> Iterator[tuple[tuple[Rule, ...], Fst]]:
        """For each pair that `=>` rules restrict: those, and the words with it elsewhere."""
        for index in bits(every):
            keys = [key for key in places if key[0].operator.restricts and key[1] >> index & 1]
            if keys:
                allowed = self._automata.union(places[key] for key in keys)
                words = self._filled(self._automata.without(self._everywhere, allowed), 1 << index)
                yield tuple(dict.fromkeys(rule for rule, _ in keys)), words

    def _resolve(
        self, symbol: int, places: dict[tuple[Rule, int], Fst], clashes: list[Clash]
    ) -> dict[tuple[Rule, int], Fst]:
        """Where each `<=` still holds, once the winners have taken their contexts."""
        without = self._automata.without
        demanded = {key: place for key, place in places.items() if key[0].operator.demands}
        for loser in demanded:
            for winner, place in places.items():
                if _overrides(winner[0], loser[0]) and (winner in demanded or winner[1] & loser[1]):
                    demanded[loser] = without(demanded[loser], place)
        undecided = []
        for one, other in combinations(demanded, 2):
            if one[1] & other[1] or _overrides(one[0], other[0]) or _overrides(other[0], one[0]):
                continue
            if is_empty(both(places[one], places[other])):
                continue
            inner = [
                a
                for a, b in ((one, other), (other, one))
                if is_empty(without(places[a], places[b]))
            ]
            if len(inner) == 1:
                loser = other if inner[0] == one else one
                demanded[loser] = without(demanded[loser], places[inner[0]])
            else:
                undecided.append((one, other))
        overlaps = [
            (a, b, self._automata.minimal(both(demanded[a], demanded[b]))) for a, b in undecided
        ]
        for one, other, overlap in overlaps:
            if overlap.num_states():
                gap = one[1] | other[1] if symbol == EPSILON else 0
                words = self._filled(overlap, self._pairs.of_lexical(symbol), gap)
                clashes.append(Clash((one[0], other[0]), (one[1], other[1]), self._table(words)))
                for key in one, other:
                    demanded[key] = without(demanded[key], overlap)
        return demanded

    def _filled(self, marked: Fst, mask: int, insertions: int = 0) -> Fst:
        """The words with one of these pairs for the marker.

        With `insertions`, also those with nothing for it, unless one of the insertions is next to
        it.
        """
        kept = [(label, label) for label in self._labels(self._pairs.all | self._pairs.edge)]
        words = image(marked, mapping([*kept, *((_MARKER, label) for label in self._labels(mask))]))
        if insertions:
            empty = "sequence", ()
            beside = self._environment(Place(((insertions, empty), (empty, insertions)), (), None))
            words.union(
                image(self._automata.without(marked, beside), mapping([*kept, (_MARKER, 0)]))
            )
        return self._automata.minimal(words)

    def _table(self, words: Fst) -> Ints:
        return dense(words, self._pair_labels, _EDGE)
