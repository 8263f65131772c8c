"""Short names for sets of pairs, in the writer's own terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations

from ..automata.alphabet import OTHER, Alphabet
from ..automata.cascade import Cascade
from ..automata.declarations import Declarations, FilePairs
from ..automata.pairs import Pairs
from ..automata.patterns import Expanded, Expander, UnreadName, alternatives
from ..automata.regular import bits, mask_of
from ..automata.steps import Step
from ..automata.words import Words
from ..diagnostics import Fault
from ..model import Name
from .automaton import Automaton, Pair

_MOST_ITEMS, _LINE, _MOST_EXCEPTIONS, _MOST_PATTERNS = 10, 22, 3, 60


class Names:
    """A mask has bit i for pair i of the automaton.

    A capital that behaves as its small letter does is not named, as in a rule.
    """

    def __init__(self, network: Words, step: Step, automaton: Automaton) -> None:
        self._alphabet, self._pairs = network.alphabet, automaton.pairs
        ways = {p: own.tobytes() for p, own in zip(self._pairs, automaton.targets.T, strict=True)}
        self._shown = mask_of(
            index
            for index, pair in enumerate(self._pairs)
            if (small := _lowered(pair, self._alphabet)) == pair or ways.get(small) != ways[pair]
        )
        self._same = mask_of(i for i, (one, other) in enumerate(self._pairs) if one == other)
        self._usual = self._shown if step.rules else self._shown & self._same
        self._unknown = mask_of(i for i, pair in enumerate(self._pairs) if pair == (OTHER, OTHER))
        self._groups: dict[int, str] = {}
        sets = self._named(_sets(network, step), network.grammar.foreign, bool(step.rules))
        patterns = list(_patterns(network, step, self._pairs))
        differences = (
            (f"{name} - {less}", mask & ~removed)
            for (name, mask), (less, removed) in permutations(patterns[:_MOST_PATTERNS], 2)
        )
        for name, mask in *patterns, *sets, *differences:
            if (mask & self._shown).bit_count() > 1 + (" - " in name):
                self._groups.setdefault(mask & self._shown, name)

    def of_state(self, arcs: Mapping[int, int]) -> dict[int, tuple[str, ...]]:
        """The lines of each label, from the mask of the pairs that lead to each target.

        `other` is every pair that has no arc of its own from this state. In a rewrite rule, it
        changes nothing.
        """
        labels = {}
        for target, mask in arcs.items():
            if mask & self._unknown:
                refused = _lines(self._items(self._usual & ~sum(arcs.values())))
                word = "other" if len(arcs) > 1 or mask & ~self._usual & self._shown else "any"
                labels[target] = _lines(self._items(mask & ~self._usual)) + (
                    (f"{word} except", *refused) if refused else (word,)
                )
            else:
                labels[target] = _lines(self._items(mask))
        return labels

    def _items(self, mask: int) -> list[str]:
        """Each time, the set that covers the most, less what it has too much."""
        left, items = mask & self._shown, []

        def gain(group: int) -> int:
            extra = (group & ~mask).bit_count()
            return (group & left).bit_count() - 2 * extra if extra <= _MOST_EXCEPTIONS else 0

        while (best := max(self._groups, key=gain, default=0)) and gain(best) > 1:
            items.append(" - ".join([self._groups[best], *map(self._pair, bits(best & ~mask))]))
            left &= ~best
        single = sorted(bits(left), key=lambda i: self._pairs[i][0] == self._pairs[i][1])
        return [*items, *map(self._pair, single)]

    def _symbol(self, symbol: int) -> str:
        text = self._alphabet.spelt([symbol]) or self._alphabet.names[symbol]
        if symbol > OTHER and (text in ("0", "?", ",", ":", "-") or text.isspace()):
            return f'"{text}"'
        return text if symbol else "0"

    def _pair(self, index: int) -> str:
        return ":".join(map(self._symbol, dict.fromkeys(self._pairs[index])))

    def _named(
        self, sets: Mapping[str, set[int]], crossed: bool, sides: bool
    ) -> Iterator[tuple[str, int]]:
        """With `crossed`, a set alone has every pair of two members, as in twolc.

        With `sides`, it may stand on one side of a pair.
        """
        below: dict[int, int] = defaultdict(int)
        above: dict[int, int] = defaultdict(int)
        for index, (lexical, surface) in enumerate(self._pairs):
            below[lexical] |= 1 << index
            above[surface] |= 1 << index
        singles = [(self._symbol(symbol), {symbol}) for symbol in sorted({*below, *above})]
        for name, members in (*singles, *sets.items()):
            left, right = (sum(side[s] for s in members) for side in (below, above))
            yield name, left & (right if crossed else self._same)
            if sides:
                yield f"?:{name}", right
                yield f"{name}:?", left


def _lowered(pair: Pair, alphabet: Alphabet) -> Pair:
    lexical, surface = (
        alphabet.numbers.get(alphabet.lower(alphabet.names[s]), s)
        if OTHER < s < alphabet.first_tag
        else s
        for s in pair
    )
    return lexical, surface


def _patterns(network: Words, step: Step, pairs: list[Pair]) -> Iterator[tuple[str, int]]:
    """The names that stand for a choice of pairs in a two-level rule."""
    terms = {}
    if isinstance(step.pairs, FilePairs):
        for name, _ in _declarations(network, step).file.definitions:
            terms[name.name] = step.pairs.term(name, {})
    elif isinstance(step.pairs, Pairs):
        for title, expanded in _definitions(network):
            with suppress(KeyError):  # it has a symbol that nothing else mentions
                terms[title] = step.pairs.term(expanded)
    for title, term in terms.items():
        if step.pairs and isinstance(term, int):
            members = {pair for index, pair in enumerate(step.pairs.pairs) if term >> index & 1}
            yield title, mask_of(index for index, pair in enumerate(pairs) if pair in members)


def _declarations(network: Words, step: Step) -> Declarations:
    assert isinstance(network, Cascade)
    return next(each.declarations for each in network.levels if each.stage is step.stage)


def _definitions(network: Words) -> Iterator[tuple[str, Expanded]]:
    """One that no rule uses may have a fault."""
    for name, definition in network.grammar.definitions.items():
        with suppress(Fault, UnreadName):
            yield name, Expander(network.grammar).expand(definition.name)


def _sets(network: Words, step: Step) -> dict[str, set[int]]:
    """The names that stand for a choice of single symbols."""
    found: dict[str, Sequence[str | None]] = {}
    if isinstance(network, Cascade):
        declared = _declarations(network, step)
        for name in declared.file.sets:
            found[name] = declared.sides(Name(name, declared.file.span), {})[0] or ()
    for name, expanded in _definitions(network):
        rows = alternatives(expanded)
        if rows and all(len(row) == 1 and row[0].lexical and not row[0].paired for row in rows):
            letters = [str(row[0].lexical) for row in rows]
            found[name] = [c for s in letters for c in (s, *network.alphabet.capitals(s))]
    numbers = network.alphabet.numbers
    return {name: {numbers[s] for s in own if s in numbers} for name, own in found.items()}


def _lines(items: list[str]) -> tuple[str, ...]:
    if len(items) > _MOST_ITEMS + 1:
        items = [*items[:_MOST_ITEMS], f"… {len(items) - _MOST_ITEMS} more"]
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1] + item) < _LINE:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return tuple(lines)
