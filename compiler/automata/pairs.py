"""The possible pairs of a grammar, and the ones that each leaf of a rule matches."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_

from ..diagnostics import Fault, Report, listed
from ..model import BOUNDARY, is_letter
from ..source import Span
from .alphabet import EPSILON, OTHER, Alphabet
from .expansion import Expansion
from .patterns import Expanded, Leaf, alternatives, leaves
from .regular import Term, bits, fold


class PairSet:
    """`pairs` is sorted, and a mask has bit i for pair i. `edge` is 0 if the edge is among them."""

    def __init__(self, alphabet: Alphabet, pairs: Iterable[tuple[int, int]], edge: bool) -> None:
        self._alphabet = alphabet
        self.pairs = sorted(pairs)
        self.all = (1 << len(self.pairs)) - 1
        self.edge = edge << len(self.pairs)
        self.by_lexical: dict[int, int] = defaultdict(int)
        self.by_surface: dict[int, int] = defaultdict(int)
        for index, (below, above) in enumerate(self.pairs):
            self.by_lexical[below] |= 1 << index
            self.by_surface[above] |= 1 << index

    def written(self, index: int) -> str:
        return ":".join(self._alphabet.spelt([side]) or "0" for side in self.pairs[index])

    def origin(self, pair: tuple[int, int]) -> tuple[str, Span | None]:
        """What makes a pair possible, and where."""
        raise NotImplementedError

    def of_lexical(self, symbol: int) -> int:
        return self.by_lexical.get(symbol, 0)


class Pairs(PairSet):
    """`resting` maps each lexical symbol to its surface when no rule says otherwise.

    `declared` has the place of each pair that a centre, `default` or `free` names.
    """

    def __init__(
        self, alphabet: Alphabet, expansion: Expansion, lexical: Iterable[str], report: Report
    ) -> None:
        self._alphabet = alphabet
        longer = (alphabet.numbers[symbol] for symbol in (*lexical, BOUNDARY) if symbol)
        symbols = {*range(OTHER, alphabet.first_tag), *longer} - {
            *range(alphabet.first_flag, len(alphabet))
        }
        self.resting = {symbol: symbol for symbol in symbols}
        self.declared: dict[tuple[int, int], Span] = {}
        self.free: set[tuple[int, int]] = set()
        self._declare(expansion, report)
        super().__init__(alphabet, {*self.resting.items(), *self.declared}, edge=True)

    def _declare(self, expansion: Expansion, report: Report) -> None:
        defaults: dict[int, tuple[int, Span]] = {}
        for group in expansion.defaults, expansion.free:
            for item in group:
                try:
                    for pair, span in self._named(item, strict=True):
                        if group is expansion.free:
                            self.free.add(pair)
                        elif not pair[0]:
                            raise Fault("an insertion cannot be a default", span, "give it a rule")
                        elif defaults.setdefault(pair[0], (pair[1], span))[0] != pair[1]:
                            label = f"the first is at {defaults[pair[0]][1]}"
                            raise Fault(
                                f"`{self._alphabet.spelt(pair[:1])}` has two defaults", span, label
                            )
                        self.declared.setdefault(pair, span)
                except Fault as fault:
                    report.add(fault.diagnostic)
                    expansion.spoilt = True
        self.resting |= {symbol: surface for symbol, (surface, _) in defaults.items()}
        for centres in expansion.centres.values():
            for centre in centres:
                for pair, span in self._named(centre, strict=False):
                    self.declared.setdefault(pair, span)

    def _named(self, pattern: Expanded, strict: bool) -> list[tuple[tuple[int, int], Span]]:
        """The pairs that a pattern names in full. With `strict`, it may hold nothing else."""
        named = []
        for row in alternatives(pattern) or [()]:
            if len(row) == 1 and None not in row[0][:2] and (row[0].paired or not strict):
                lexical, surface = (self._alphabet.numbers[str(side)] for side in row[0][:2])
                named.append(((lexical, surface), row[0].span))
            elif strict:
                span = next((leaf.span for leaf in leaves(pattern)), None)
                raise Fault(
                    "this is no pair of two symbols", span, "write one such as `y:i` or `+:0`"
                )
        return named

    def origin(self, pair: tuple[int, int]) -> tuple[str, Span | None]:
        default = self.resting.get(pair[0]) == pair[1]
        kind = "default" if default else "free" if pair in self.free else "no `=>` restricts it"
        return kind, self.declared.get(pair)

    def centre(self, centre: Expanded, span: Span) -> int:
        mask = fold(centre, lambda leaf: self._mask(leaf, capitals=False), self.edge)
        if not isinstance(mask, int) or mask & self.edge:
            raise Fault(
                "a centre is one pair, or a choice of pairs", span, "use a rewrite rule for more"
            )
        if not mask:
            raise Fault(
                "this centre matches no possible pair",
                span,
                "name both sides, or declare the pair with `free`",
            )
        return mask

    def term(self, pattern: Expanded) -> Term:
        return fold(pattern, lambda leaf: self._mask(leaf, capitals=True), self.edge)

    def impossible(self, pattern: Expanded) -> list[Fault]:
        """A fault for each item of a context that names a pair which cannot occur."""
        matching = {leaf.span for leaf in leaves(pattern) if self._mask(leaf, capitals=True)}
        failing = {
            leaf.span: leaf
            for leaf in leaves(pattern)
            if not self._mask(leaf, capitals=True) and not (leaf.lenient and leaf.span in matching)
        }
        return [self._explain(leaf) for leaf in failing.values()]

    def _explain(self, leaf: Leaf) -> Fault:
        numbers = self._alphabet.numbers
        sides = ["?" if s is None else self._alphabet.spelt([numbers[s]]) or "0" for s in leaf[:2]]
        pair = ":".join(sides)
        if leaf.lenient or None in leaf[:2]:
            return Fault(f"no possible pair matches `{leaf.span.text}`", leaf.span)
        possible = [
            f"`{self.written(i)}`" for i in bits(self.of_lexical(numbers[str(leaf.lexical)]))
        ]
        if not leaf.paired:
            message = f"`{sides[0]}` here means `{pair}`, which is not a possible pair"
            return Fault(
                message, leaf.span, f"write {listed([*possible, f'`{sides[0]}:?`'], 'or')}"
            )
        lexical = numbers[str(leaf.lexical)]
        if (
            lexical
            and len(possible) == 1
            and not is_letter(sides[0])
            and self.resting.get(lexical) == lexical
        ):
            label = f"if that is its usual surface, write `default {pair}` at the top"
            return Fault(f"`{pair}` is not a possible pair", leaf.span, label)
        instead = f"write {listed(possible, 'or')}, or " if possible else ""
        return Fault(
            f"`{pair}` is not a possible pair", leaf.span, f"{instead}declare it: `free {pair}`"
        )

    def _mask(self, leaf: Leaf, capitals: bool) -> int:
        mask = self.all
        for symbol, index in (leaf.lexical, self.by_lexical), (leaf.surface, self.by_surface):
            if symbol is not None:
                numbers = self._alphabet.with_capitals(symbol) if symbol else [EPSILON]
                mask &= reduce(or_, (index.get(n, 0) for n in numbers[: None if capitals else 1]))
        return mask
