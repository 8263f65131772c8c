"""Writing out the names and variables of patterns, down to leaves of one symbol or pair."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal, NamedTuple

from .. import model
from ..diagnostics import Fault, did_you_mean
from ..limits import MAX_EXPANSION, MAX_NESTING
from ..model import NOTHING, Environment, Grammar, Pattern
from ..source import Span


class Leaf(NamedTuple):
    """A side is a symbol, `NOTHING`, or None for any. Without a colon, both are the same.

    `span` is the item of the rule that it comes from. A leaf of a set on one side of a pair is
    `lenient`: it may match nothing, as long as another of the same item matches.
    """

    lexical: str | None
    surface: str | None
    span: Span
    paired: bool = False
    lenient: bool = False


class Operation(NamedTuple):
    kind: Literal["sequence", "choice", "repetition", "difference", "edge"]
    items: tuple["Expanded", ...] = ()


Expanded = Leaf | Operation
Bindings = Mapping[str, Pattern]
NO_BINDINGS: Bindings = {}


class UnreadName(Exception):
    """The name's definition has an error, which has been reported."""


@dataclass(frozen=True)
class Surroundings:
    """An environment for one choice of its variables."""

    contexts: tuple[tuple[Expanded, Expanded], ...]
    exceptions: tuple[tuple[Expanded, Expanded], ...]
    skipped: Expanded | None

    def parts(self) -> list[Expanded]:
        sides = [side for context in self.contexts + self.exceptions for side in context]
        return [*sides, self.skipped] if self.skipped else sides


def leaves(expanded: Expanded) -> Iterator[Leaf]:
    pending = [expanded]
    while pending:
        part = pending.pop()
        if isinstance(part, Leaf):
            yield part
        else:
            pending += reversed(part.items)


def alternatives(expanded: Expanded) -> list[tuple[Leaf, ...]] | None:
    """The rows of leaves that a finite pattern stands for, in written order. None if it is not."""
    if isinstance(expanded, Leaf):
        return [(expanded,)]
    found = [alternatives(item) for item in expanded.items]
    items = [rows for rows in found if rows is not None]
    if len(items) < len(found) or expanded.kind in ("repetition", "edge"):
        return None
    if expanded.kind == "choice":
        return [row for rows in items for row in rows]
    if expanded.kind == "difference":
        if any(None in leaf[:2] for leaf in leaves(expanded)):
            return None
        removed = {tuple(leaf[:2] for leaf in row) for rows in items[1:] for row in rows}
        return [row for row in items[0] if tuple(leaf[:2] for leaf in row) not in removed]
    result: list[tuple[Leaf, ...]] = [()]
    for rows in items:
        if len(result) * len(rows) > MAX_EXPANSION:
            return None
        result = [left + right for left in result for right in rows]
    return result


class Expander:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._size = 0
        self._open: list[str] = []

    def expand(
        self, pattern: Pattern, bindings: Bindings = NO_BINDINGS, tags: bool = False
    ) -> Expanded:
        """With `tags`, the pattern is over analyses."""
        self._open.clear()
        return self._expand(pattern, bindings, tags, None, 0)

    def bindings(self, environment: Environment) -> Iterator[Bindings]:
        """Each choice of values for an environment's variables."""
        groups, seen = [], set(self._grammar.definitions)
        for group in environment.variables:
            columns = [self._values(variable.values) for variable in group]
            for (name, values), column in zip(group, columns, strict=True):
                if name.name in seen:
                    raise Fault(
                        f"the name `{name.name}` is taken",
                        name.span,
                        "choose another for this variable",
                    )
                seen.add(name.name)
                if len(column) != len(columns[0]):
                    raise Fault(
                        "variables that range in step need the same number of values",
                        values.span,
                        f"this has {len(column)}, and `{group[0].name.name}` has {len(columns[0])}",
                    )
            names = [variable.name.name for variable in group]
            groups.append(
                [list(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
            )
        if groups:
            self._spend(prod(map(len, groups)), environment.variables[0][0].name.span)
        for rows in product(*groups):
            yield {name: value for row in rows for name, value in row}

    def surroundings(self, environment: Environment, bindings: Bindings) -> Surroundings:
        def each(contexts: list[model.Context]) -> tuple[tuple[Expanded, Expanded], ...]:
            return tuple(
                (self.expand(c.left, bindings), self.expand(c.right, bindings)) for c in contexts
            )

        skipped = [item for line in environment.skipped for item in self.items(line, bindings)]
        return Surroundings(
            each(environment.contexts) or ((Operation("sequence"), Operation("sequence")),),
            each(environment.exceptions),
            Operation("choice", tuple(skipped)) if skipped else None,
        )

    def items(self, pattern: Pattern, bindings: Bindings = NO_BINDINGS) -> list[Expanded]:
        """The items of a list that is separated by spaces, as after `default` and `skip`."""
        items = pattern.items if isinstance(pattern, model.Sequence) else [pattern]
        return [self.expand(item, bindings) for item in items]

    def _values(self, pattern: Pattern) -> list[Pattern]:
        if isinstance(pattern, model.Choice):
            return list(pattern.items)
        rows = alternatives(self.expand(pattern))
        if rows is None or any(leaf.paired or not leaf.lexical for row in rows for leaf in row):
            raise Fault("a variable ranges over a set of symbols, or a list in { }", pattern.span)
        members = dict.fromkeys(tuple(str(leaf.lexical) for leaf in row) for row in rows)
        return [model.Text(symbols, symbols, pattern.span) for symbols in members]

    def _expand(
        self, pattern: Pattern, bindings: Bindings, tags: bool, origin: Span | None, depth: int
    ) -> Expanded:
        span = origin or pattern.span
        self._spend(1, span)
        if depth > 3 * MAX_NESTING or len(self._open) > MAX_NESTING:
            raise Fault(f"this is nested deeper than MAX_NESTING, {MAX_NESTING} levels", span)

        def inner(*items: Pattern) -> tuple[Expanded, ...]:
            return tuple(self._expand(item, bindings, tags, origin, depth + 1) for item in items)

        match pattern:
            case model.Text(symbols, analysis, _, objection):
                if objection and not tags:
                    raise Fault(f"`{pattern.span.text}` is not understood", pattern.span, objection)
                row = tuple(
                    Leaf(symbol, symbol, span) for symbol in (analysis if tags else symbols)
                )
                return row[0] if len(row) == 1 else Operation("sequence", row)
            case model.Name(name) if name in bindings:
                return self._expand(bindings[name], {}, tags, span, depth + 1)
            case model.Name(name):
                definition = self._definition(pattern, bindings)
                self._open.append(name)
                expanded = self._expand(definition, {}, tags, span, depth + 1)
                self._open.pop()
                return expanded
            case model.Anything():
                return Leaf(None, None, span)
            case model.Edge():
                return Operation("edge")
            case model.Pair(lexical, surface):
                left, right = inner(lexical, surface)
                return self._pairs(left, right, span)
            case model.Sequence(items):
                return Operation("sequence", inner(*items))
            case model.Choice(items):
                return Operation("choice", inner(*items))
            case model.Difference(items):
                return Operation("difference", inner(*items))
            case model.Repetition(item):
                return Operation("repetition", inner(item))
        raise TypeError(pattern)

    def _definition(self, name: model.Name, bindings: Bindings) -> Pattern:
        definitions = self._grammar.definitions
        if name.name in self._open:
            cycle = " -> ".join([*self._open[self._open.index(name.name) :], name.name])
            raise Fault(f"`{name.name}` is defined by itself", name.span, cycle)
        if name.name in definitions:
            return definitions[name.name].pattern
        if {name.name, "include"} & self._grammar.unread:
            raise UnreadName
        raise undefined(name, [*definitions, *bindings])

    def _pairs(self, lexical: Expanded, surface: Expanded, span: Span) -> Expanded:
        """`{ s sh }:?` is `{ s:?, s:? h:? }`. A shorter side is filled up with nothing."""
        sides = []
        for side in lexical, surface:
            rows = alternatives(side)
            if rows is None or any(leaf.paired for leaf in leaves(side)):
                raise Fault("a side of a pair is a symbol, `0`, `?` or a set of symbols", span)
            sides.append([[leaf.lexical for leaf in row] for row in rows])
        self._spend(len(sides[0]) * len(sides[1]), span)
        lenient = len(sides[0]) * len(sides[1]) > 1
        options = []
        for left, right in product(*sides):
            length = max(len(left), len(right))
            if not length and not lenient:
                raise Fault("a pair cannot be empty on both sides", span)
            left, right = (
                s * length if s == [None] else s + [NOTHING] * (length - len(s))
                for s in (left, right)
            )
            row = tuple(Leaf(*pair, span, True, lenient) for pair in zip(left, right, strict=True))
            if row:
                options.append(row[0] if len(row) == 1 else Operation("sequence", row))
        return options[0] if len(options) == 1 else Operation("choice", tuple(options))

    def _spend(self, size: int, span: Span) -> None:
        self._size += size
        if self._size > MAX_EXPANSION:
            limit = f"MAX_EXPANSION, {MAX_EXPANSION:,} symbols"
            raise Fault(f"written out, the patterns have more than {limit}", span)


def undefined(name: model.Name, known: list[str]) -> Fault:
    literal = f'if the letters are meant, write "{name.name}"' if len(name.name) < 3 else ""
    hint = did_you_mean(name.name, known, literal)
    return Fault(f"no set or pattern is named `{name.name}`", name.span, hint)
