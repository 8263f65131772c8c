"""Short names for sets of pairs, in the writer's own terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..automata.alphabet import OTHER, Alphabet
from ..automata.cascade import Cascade
from ..automata.patterns import Expander, UnreadName, alternatives
from ..automata.regular import bits, mask_of
from ..automata.steps import Step
from ..automata.words import Words
from ..diagnostics import Fault
from ..model import Name

_MOST_ITEMS, _LINE, _MOST_EXCEPTIONS = 10, 22, 3


class Names:
    """A mask has bit i for pair i of a step. `classes` has one value for pairs that behave alike.

    A capital that behaves as its small letter does is not named, as in a rule.
    """

    def __init__(self, network: Words, step: Step, classes: Mapping[int, int]) -> None:
        assert step.stage
        self._alphabet, self._pairs = network.alphabet, step.stage.pairs
        own = {self._pairs[index]: each for index, each in classes.items()}
        self._shown = mask_of(
            index
            for index, each in classes.items()
            if (small := _lowered(self._pairs[index], self._alphabet)) == self._pairs[index]
            or own.get(small) != each
        )
        self._unknown = mask_of(i for i in classes if self._pairs[i] == (OTHER, OTHER))
        self._groups: dict[int, str] = {}
        for name, mask in self._named(_sets(network, step), network.grammar.foreign):
            if (mask & self._shown).bit_count() > 1:
                self._groups.setdefault(mask & self._shown, name)

    def of_state(self, arcs: Mapping[int, int]) -> dict[int, tuple[str, ...]]:
        """The lines of each label, from the mask of the pairs that lead to each target.

        `other` is every pair that has no arc of its own from this state.
        """
        labels = {target: self._items(mask) for target, mask in arcs.items()}
        refused = self._items(self._shown & ~sum(arcs.values()))
        for target, mask in arcs.items():
            if mask & self._unknown:
                labels[target] = []
        lines = {target: _lines(items) for target, items in labels.items()}
        for target in (target for target, items in labels.items() if not items):
            word = "other" if len(arcs) > 1 else "any"
            lines[target] = (f"{word} except", *_lines(refused)) if refused else (word,)
        return lines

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

    def _named(self, sets: Mapping[str, set[int]], crossed: bool) -> Iterator[tuple[str, int]]:
        """With `crossed`, a set alone has every pair of two members, as in twolc."""
        below: dict[int, int] = defaultdict(int)
        above: dict[int, int] = defaultdict(int)
        for index, (lexical, surface) in enumerate(self._pairs):
            below[lexical] |= 1 << index
            above[surface] |= 1 << index
        same = mask_of(i for i, (one, other) in enumerate(self._pairs) if one == other)
        singles = [(self._symbol(symbol), {symbol}) for symbol in sorted({*below, *above})]
        for name, members in (*singles, *sets.items()):
            left, right = (sum(side[s] for s in members) for side in (below, above))
            yield name, left & (right if crossed else same)
            yield f"?:{name}", right
            yield f"{name}:?", left


def _lowered(pair: tuple[int, int], alphabet: Alphabet) -> tuple[int, int]:
    lexical, surface = (
        alphabet.numbers.get(alphabet.lower(alphabet.names[s]), s)
        if OTHER < s < alphabet.first_tag
        else s
        for s in pair
    )
    return lexical, surface


def _sets(network: Words, step: Step) -> dict[str, set[int]]:
    """The names that stand for a choice of single symbols."""
    found: dict[str, Sequence[str | None]] = {}
    if isinstance(network, Cascade):
        declared = next(each.declarations for each in network.levels if each.stage is step.stage)
        for name in declared.file.sets:
            found[name] = declared.sides(Name(name, declared.file.span), {})[0] or ()
    for name, definition in network.grammar.definitions.items():
        try:
            rows = alternatives(Expander(network.grammar).expand(definition.name))
        except (Fault, UnreadName):
            continue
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
