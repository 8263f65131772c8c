"""xfst's regular expressions, and transducers from elsewhere, as acceptors of pairs."""

from collections.abc import Iterator
from functools import reduce
from math import inf

import numpy as np

from .. import model
from ..diagnostics import Fault
from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import any_of, one_of
from ..kernel.numbering import TooManyStates
from ..model import Entry, Pattern
from .algebra import Algebra
from .alphabet import END, OTHER, UNKNOWN
from .budget import growing
from .graph import Graph
from .labels import Labels
from .lexicons import LexiconBuilder
from .replacing import Change, Replacer


def symbols_of(pattern: Pattern) -> Iterator[str]:
    for part in model.parts(pattern):
        match part:
            case model.Text(symbols) | model.Transducer(_, symbols):
                yield from symbols
            case model.Lexicons(lexicons):
                for entry in (entry for each in lexicons.values() for entry in each.entries):
                    yield from (*entry.analysis, *entry.lexical)
            case model.Operation("cross", items) if all(map(_is_open, items)):
                yield UNKNOWN


def _is_open(pattern: Pattern) -> bool:
    return any(
        isinstance(part, model.Anything | model.Replace)
        or (isinstance(part, model.Operation) and part.kind in ("other", "complement"))
        for part in model.parts(pattern)
    )


class Relations(Algebra):
    def __init__(self, labels: Labels, max_states: int) -> None:
        super().__init__(labels, max_states)
        self._known: dict[int, Acceptor] = {}

    def relation(self, pattern: Pattern) -> Acceptor:
        """Of a whole expression."""
        try:
            result = self._of(pattern)
        except RecursionError:
            raise Fault("this is built of too long a chain of definitions", pattern.span) from None
        if self.labels.pair(END, END) in result.labels():
            raise Fault("`.#.` can only stand in the context of a rule", pattern.span)
        return result

    def entry(self, entry: Entry) -> Acceptor | None:
        return self.relation(entry.pattern) if entry.pattern else None

    def _of(self, pattern: Pattern) -> Acceptor:
        """A definition is compiled once."""
        if id(pattern) not in self._known:
            with growing("this expression", pattern.span, self.max_states):
                self._known[id(pattern)] = self._compile_pattern(pattern)
        return self._known[id(pattern)]

    def _compile_pattern(self, pattern: Pattern) -> Acceptor:
        match pattern:
            case model.Text(symbols):
                return self.sequence(*(one_of([self.labels[s, s]]) for s in symbols))
            case model.Anything():
                return self.any
            case model.Edge():
                return one_of([self.labels.pair(END, END)])
            case model.Sequence(items):
                return self.sequence(*map(self._of, items))
            case model.Choice(items):
                return self.union(map(self._of, items))
            case model.Difference(items):
                return reduce(self.difference, map(self._of, items))
            case model.Operation():
                return self._operation(pattern, *map(self._of, pattern.items))
            case model.Replace():
                return self._replace(pattern)
            case model.Transducer(graph, symbols):
                return self._imported(graph, symbols)
            case model.Lexicons(lexicons):
                words = LexiconBuilder(lexicons, self.entry, self.labels, self.max_states).build()
                return self.admitted(words.to_acceptor(self.max_states))
        raise TypeError(pattern)

    def _operation(self, operation: model.Operation, first: Acceptor, *rest: Acceptor) -> Acceptor:
        anything = self.anything
        match operation.kind:
            case "composition" | "cross" | "intersection" | "ignoring":
                return reduce(getattr(self, operation.kind), rest, first)
            case "inverse":
                return self.inverse(first)
            case "reverse":
                return self.reverse(first)
            case "upper" | "lower":
                return self.projected(first, operation.kind == "lower")
            case "other":
                return self.difference(self.any, first)
            case "complement":
                return self.difference(anything, self._language(first, operation))
            case "containing":
                return self.sequence(anything, first, anything)
            case "containing once":
                return self.difference(self.sequence(anything, first, anything), self._twice(first))
            case "containing at most once":
                return self.difference(anything, self._twice(first))
            case "before" | "after":
                one, other = (rest[0], first) if operation.kind == "before" else (first, rest[0])
                return self.difference(
                    anything, self.sequence(anything, one, anything, other, anything)
                )
            case "weight":
                marks = [self.labels[operation.numbers[0]]]
                return self.sequence(first, one_of(marks)) if any(marks) else first
            case "power":
                return self._power(first, *operation.numbers)
            case "priority":
                return reduce(self._priority, rest, first)
            case "lower priority":
                return self.inverse(reduce(self._priority, map(self.inverse, (first, *rest))))
            case "lenient":
                return reduce(lambda a, b: self._priority(self.composition(a, b), a), rest, first)
            case "restriction":
                return self._restriction([self._language(a, operation) for a in (first, *rest)])
        old = self._language(rest[0], operation).labels()
        if len(old) != 1:
            raise Fault("only one symbol can be substituted", operation.span)
        return self.substitution(first, self.labels.sides[old[0]][0], rest[1])

    def _language(self, relation: Acceptor, place: Pattern) -> Acceptor:
        if any(
            upper != lower for upper, lower in map(self.labels.sides.__getitem__, relation.labels())
        ):
            raise Fault(
                "this needs a language, and has pairs", place.span, "take one side: .u or .l"
            )
        return self.unweighted(relation)

    def _power(self, item: Acceptor, least: float, most: float) -> Acceptor:
        if (least if most == inf else max(least, most)) * len(item) > self.limit:
            raise TooManyStates
        if most == inf:
            return self.sequence(*[item] * int(least), self.repeated(item))
        optional = self.union([item, self.sequence()])
        return self.sequence(*[item] * int(least), *[optional] * int(most - least))

    def _twice(self, item: Acceptor) -> Acceptor:
        """The strings with two matches, which may overlap."""
        anything, more = self.anything, self.sequence(self.any, self.anything)
        later = self.intersection(
            self.sequence(item, anything), self.sequence(more, item, anything)
        )
        longer = self.intersection(self.sequence(item, more), item)
        return self.sequence(anything, self.union([later, longer]), anything)

    def _priority(self, first: Acceptor, second: Acceptor) -> Acceptor:
        flags = self.labels.identities(
            range(self.labels.alphabet.first_flag, len(self.labels.alphabet))
        )
        taken = self.mapped(self.projected(first, False), dict.fromkeys(flags, (0,)))
        return self.union([first, self.composition(self.difference(self.anything, taken), second)])

    def _surroundings(self, left: Acceptor, right: Acceptor) -> tuple[Acceptor, Acceptor]:
        """All that may stand before and after the centre of a context, up to the edges."""
        rest = any_of(self.labels.identities([END, *self.symbols, *self._flags_in(left, right)]))
        return self.sequence(rest, left), self.sequence(right, rest)

    def _flags_in(self, *relations: Acceptor) -> list[int]:
        symbols = {s for each in relations for n in each.labels() for s in self.labels.sides[n]}
        return sorted(s for s in symbols if s >= self.labels.alphabet.first_flag)

    def _restriction(self, languages: list[Acceptor]) -> Acceptor:
        """As in HFST, `?` matches the edge too in a context that does not name that."""
        centre, *sides = languages
        probe, edge = self.labels["probe"], self.labels.pair(END, END)
        other = self.labels.pair(OTHER, OTHER)
        sides = [s if edge in s.labels() else self.mapped(s, {other: (other, edge)}) for s in sides]
        marked = self.sequence(one_of([probe]), centre, one_of([probe]))
        allowed = (self._surroundings(*pair) for pair in zip(sides[::2], sides[1::2], strict=True))
        ends = one_of([edge])
        wrong = self.without(
            self.sequence(ends, self.anything, marked, self.anything, ends),
            self.union(self.sequence(left, marked, right) for left, right in allowed),
        )
        return self.without(self.anything, self.mapped(wrong, {probe: (0,), edge: (0,)}))

    def _replace(self, rule: model.Replace) -> Acceptor:
        """From the right, it is the same rule from the left, on words that are turned round."""
        turned = rule.arrow.endswith("@")
        turn = self.reverse if turned else lambda relation: relation
        changes = []
        for mappings, contexts, lower in rule.parts:
            sides = [[turn(self._language(self._of(s), s)) for s in each] for each in contexts]
            places = [self._surroundings(*pair[:: -1 if turned else 1]) for pair in sides]
            changes.append(
                Change(
                    turn(self.union(map(self._of, mappings))),
                    places or [self._surroundings(self.sequence(), self.sequence())],
                    lower=(lower[turned], lower[not turned]),
                )
            )
        named = [
            a for each in changes for a in (each.mapping, *(s for c in each.contexts for s in c))
        ]
        symbols = [*self.symbols, *self._flags_in(*named)]
        replacer = Replacer(
            changes,
            symbols,
            self.labels,
            self,
            None if "@" not in rule.arrow else "longest" if "-" in rule.arrow else "shortest",
        )
        return turn(replacer.relation(optional=rule.arrow == "(->)"))

    def _imported(self, graph: Graph, symbols: model.Symbols) -> Acceptor:
        """What is unknown to it may be known here."""
        numbers = np.array([self.labels.alphabet.numbers[symbol] for symbol in symbols])
        own = graph.relabelled(numbers[graph.input], numbers[graph.output])
        result = self.admitted(self.labels.acceptor(own, self.max_states))
        new = sorted({*self.symbols} - {*numbers.tolist()} - {OTHER})
        pair = self.labels.pair

        def widened(upper: int, lower: int) -> list[int]:
            if upper == lower == OTHER:
                return self.labels.identities([OTHER, *new])
            sides = [[OTHER, *new] if s in (OTHER, self.unknown) else [s] for s in (upper, lower)]
            differing = [pair(a, b) for a in sides[0] for b in sides[1] if a != b]
            return [pair(upper, lower), *differing]

        return self.changed(result, widened) if OTHER in numbers else result
