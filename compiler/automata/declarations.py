"""What the names of a twolc file stand for, and the pairs that it makes possible."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import chain, product
from math import inf, prod
from operator import or_

from .. import model
from ..diagnostics import Fault
from ..limits import MAX_EXPANSION
from ..model import NOTHING, Name, Pattern, Rule, RuleFile
from ..source import Span
from .alphabet import END, OTHER, RESERVED, Alphabet
from .pairs import PairSet
from .regular import EMPTY, Term, combined

EDGE = RESERVED[END]
Bindings = Mapping[str, Pattern]
Side = str | tuple[str, ...] | None
"""A symbol, the members of a set, or None for any."""


def instances(rule: Rule) -> Iterator[Bindings]:
    """Each choice of values for a rule's variables. The first variable changes fastest."""
    groups = [
        list(
            zip(*([(name.name, v) for v in _values(values)] for name, values in group), strict=True)
        )
        for group in reversed(rule.environment.variables)
    ]
    if prod(map(len, groups)) > MAX_EXPANSION // 20:
        raise _too_large(rule.span)
    return (dict(chain(*rows)) for rows in product(*groups))


def _values(pattern: Pattern) -> tuple[Pattern, ...]:
    return pattern.items if isinstance(pattern, model.Choice) else (pattern,)


def _too_large(span: Span) -> Fault:
    limit = f"MAX_EXPANSION, {MAX_EXPANSION:,} symbols"
    return Fault(f"written out, this has more than {limit}", span)


def _leaves(pattern: Pattern) -> list[Pattern]:
    found = model.parts(pattern)
    sides = {
        id(side) for p in found if isinstance(p, model.Pair) for side in (p.lexical, p.surface)
    }
    kinds = Name, model.Text, model.Pair, model.Edge, model.Anything
    return [part for part in found if isinstance(part, kinds) and id(part) not in sides]


class Declarations:
    """A pair is possible if the Alphabet lists it, or if any rule or definition names both sides.

    `possible` has the first place of each.
    """

    def __init__(self, file: RuleFile) -> None:
        self.file = file
        self.definitions = {each.name.name for each in file.definitions}
        self.diacritics = [name.name for name in file.diacritics]
        self._sets = {
            name: tuple(str(self._symbol(member)) for member in members)
            for name, members in file.sets.items()
        }
        self.possible = {(EDGE, EDGE): file.span}
        for pattern in file.alphabet:
            sides = (pattern.lexical, pattern.surface) if isinstance(pattern, model.Pair) else None
            lexical, surface = map(self._symbol, sides or (pattern, pattern))
            if lexical is None or surface is None:
                raise Fault("a pair in the Alphabet needs both its sides", pattern.span)
            self.possible.setdefault((lexical, surface), pattern.span)
        self.listed = set(self.possible)
        for definition in file.definitions:
            self._declare(_leaves(definition.pattern), [{}])
        for rule in file.rules:
            around = chain(*rule.environment.contexts, *rule.environment.exceptions)
            self._declare([*chain(*map(_leaves, (rule.centre, *around)))], list(instances(rule)))
        for symbol in self.diacritics:
            self.possible.pop((symbol, symbol), None)
            self.possible[symbol, NOTHING] = file.span

    def symbols(self) -> dict[str, None]:
        """Those that some pair has. Any other passes unchanged, and only `?` matches it."""
        return dict.fromkeys(s for pair in self.possible for s in pair if s not in (NOTHING, EDGE))

    def _declare(self, leaves: list[Pattern], choices: list[Bindings]) -> None:
        for leaf in leaves:
            variable = len(choices) > 1 and has_variable(leaf, choices[0])
            for bindings in choices if variable else choices[:1]:
                lexical, surface = self.sides(leaf, bindings)
                if isinstance(lexical, str) and isinstance(surface, str):
                    self.possible.setdefault((lexical, surface), leaf.span)

    def sides(self, leaf: Pattern, bindings: Bindings) -> tuple[Side, Side]:
        if isinstance(leaf, model.Pair):
            return self._side(leaf.lexical, bindings), self._side(leaf.surface, bindings)
        side = self._side(leaf, bindings)
        return side, side

    def _side(self, pattern: Pattern, bindings: Bindings) -> Side:
        if isinstance(pattern, Name):
            pattern = bindings.get(pattern.name, pattern)
        if isinstance(pattern, Name) and pattern.name in self.definitions:
            return ()
        if isinstance(pattern, Name) and pattern.name in self._sets:
            return self._sets[pattern.name]
        return self._symbol(pattern)

    def _symbol(self, pattern: Pattern) -> str | None:
        match pattern:
            case Name(name):
                return name
            case model.Text(symbols):
                return "".join(symbols)
        return EDGE if isinstance(pattern, model.Edge) else None


def has_variable(pattern: Pattern, bindings: Bindings) -> bool:
    return any(isinstance(part, Name) and part.name in bindings for part in model.parts(pattern))


class FilePairs(PairSet):
    """The possible pairs of a twolc file, with the edge of the word among them, and its terms."""

    def __init__(self, declarations: Declarations, alphabet: Alphabet) -> None:
        numbers, self._declarations = alphabet.numbers, declarations
        own = {(numbers[lexical], numbers[surface]) for lexical, surface in declarations.possible}
        unknown = set(range(OTHER, alphabet.first_flag)).difference(*own)
        super().__init__(alphabet, [*own, *zip(unknown, unknown, strict=True)], edge=False)
        self.numbers = {pair: index for index, pair in enumerate(self.pairs)}
        self.unknown = sum(self.by_lexical[symbol] for symbol in unknown)
        self.diacritics = [self.numbers[numbers[name], 0] for name in declarations.diacritics]
        self.word_edge = 1 << self.numbers[END, END]
        self._masks: dict[tuple[Side, Side], int] = {}
        self._terms: dict[str, tuple[Term, int]] = {}
        self._size = 0
        for name, pattern in declarations.file.definitions:
            term = self.term(pattern, {})
            self._terms[name.name] = term, self._size

    def origin(self, pair: tuple[int, int]) -> tuple[str, Span | None]:
        lexical, surface = (self._alphabet.names[side] if side else NOTHING for side in pair)
        only = self.of_lexical(pair[0]).bit_count() == 1 and pair[0]
        kind = "its only pair" if only else "no other pair is left, or none is demanded"
        return kind, self._declarations.possible.get((lexical, surface))

    def term(self, pattern: Pattern, bindings: Bindings, may_be_empty: bool = False) -> Term:
        self._size = 0
        return self._term(pattern, bindings, may_be_empty)

    def _term(self, pattern: Pattern, bindings: Bindings, may_be_empty: bool) -> Term:
        self._size += 1
        if self._size > MAX_EXPANSION:
            raise _too_large(pattern.span)
        if not isinstance(
            pattern, model.Sequence | model.Choice | model.Difference | model.Operation
        ):
            return self._leaf(pattern, bindings, may_be_empty)
        before = self._size
        items = [self._term(item, bindings, may_be_empty) for item in pattern.items]
        if not isinstance(pattern, model.Operation):
            return combined(type(pattern).__name__.lower(), items)
        anything: Term = "repetition", (self.all,)
        containing: Term = "sequence", (anything, items[0], anything)
        match pattern.kind:
            case "other":
                return combined("difference", [self.all, *items])
            case "complement":
                return "difference", (anything, *items)
            case "containing":
                return containing
            case "containing once":
                self._size += 2 * (self._size - before)
                return "difference", (containing, ("sequence", (containing, containing)))
            case "power":
                least, most = pattern.numbers
                self._size += int(
                    (least if most == inf else max(least, most)) * (self._size - before)
                )
                if self._size > MAX_EXPANSION:
                    raise _too_large(pattern.span)
                optional = combined("choice", [items[0], EMPTY])
                rest = (
                    [("repetition", (items[0],))] if most == inf else [optional] * int(most - least)
                )
                return combined("sequence", [*items * int(least), *rest])
        return combined(pattern.kind, items)

    def _leaf(self, leaf: Pattern, bindings: Bindings, may_be_empty: bool) -> Term:
        first = leaf.lexical if isinstance(leaf, model.Pair) else leaf
        value = bindings.get(first.name, first) if isinstance(first, Name) else first
        name = value.name if isinstance(value, Name) else ""
        if name in self._terms and first is leaf:
            self._size += self._terms[name][1]
            return self._terms[name][0]
        sides = self._declarations.sides(leaf, bindings)
        if sides == (NOTHING, NOTHING) and not may_be_empty:
            return EMPTY
        if sides not in self._masks:
            self._masks[sides] = self._mask(*sides)
        mask = self._masks[sides] | (self.word_edge if name == "#" and not may_be_empty else 0)
        if not mask and not may_be_empty:
            label = "list one in the Alphabet"
            if any(
                isinstance(p, Name) and p.name in self._declarations.definitions
                for p in model.parts(leaf)
            ):
                label = "a definition stands alone, without a colon, and after it is defined"
            raise Fault(f"no possible pair matches `{leaf.span.text}`", leaf.span, label)
        return mask

    def _mask(self, lexical: Side, surface: Side) -> int:
        """A diacritic is matched by its name, and never as a `0` on the surface."""
        numbers = self._alphabet.numbers
        if lexical in self._declarations.diacritics:
            return 1 << self.numbers[numbers[str(lexical)], 0]
        diacritics = sum(1 << index for index in self.diacritics)
        masks = []
        for side, index in (lexical, self.by_lexical), (surface, self.by_surface):
            symbols = [side] if isinstance(side, str) else side or ()
            found = reduce(or_, (index.get(numbers.get(symbol, -1), 0) for symbol in symbols), 0)
            masks.append(self.all if side is None else found & ~self.unknown)
        if surface is not None:
            masks[1] = masks[1] & ~diacritics | (masks[0] & diacritics if lexical == surface else 0)
        return masks[0] & masks[1]
