"""Two-level rules (Koskenniemi 1983) as tables over the possible pairs.

A rule's environment is the language of words in which one marker stands for the centre: for
`y:i <=> C _ +:?`, the words `...C ◆ +:?...`. `=>` forbids y:i for the marker in all other words,
`<=` forbids y's other pairs for it in these, and `/<=` forbids y:i in these (Yli-Jyrä and
Koskenniemi 2004). `scopes` does that. Here rules that demand different surfaces get their winner.
"""

from collections import defaultdict
from itertools import combinations

from ..diagnostics import Fault, Report, did_you_mean
from ..kernel.acceptor import Acceptor
from ..memory import Memory
from ..model import Grammar, Operator, Rule
from .alphabet import EPSILON
from .expansion import Expansion
from .pairs import Pairs
from .regular import EMPTY, Place, bits
from .scopes import Clash, Key, Scope, Statement, TwoLevel, compile_scopes


def compile_rules(
    grammar: Grammar,
    expansion: Expansion,
    pairs: Pairs,
    report: Report,
    max_states: int,
    memory: Memory,
) -> TwoLevel:
    result = TwoLevel()
    typos: dict[str, Fault] = {}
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
                    report.add(typos.setdefault(str(typo), typo).diagnostic)  # once for each pair
        for mask in masks:
            result.centres[rule] |= mask
        if errors < report.errors or not instances:
            result.ungoverned |= _lexical_symbols(pairs, result.centres[rule])
            continue
        for mask, instance in zip(masks, instances, strict=True):
            place = Place.of(instance.surroundings, pairs.term)
            for symbol in _lexical_symbols(pairs, mask):
                statements[symbol].append(Statement(rule, mask & pairs.of_lexical(symbol), place))
    governed = {
        symbol: own for symbol, own in statements.items() if symbol not in result.ungoverned
    }
    compile_scopes(_OwnScope, governed, pairs, result, max_states, memory)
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


class _OwnScope(Scope):
    def demanded(
        self, symbol: int, places: dict[Key, Acceptor], result: TwoLevel
    ) -> dict[Key, Acceptor]:
        """The winners take their contexts from the losers, and a clash takes it from both."""
        without, both = self.automata.without, self.automata.both
        demanded = super().demanded(symbol, places, result)
        for loser in demanded:
            for winner, place in places.items():
                if _overrides(winner[0], loser[0]) and (winner in demanded or winner[1] & loser[1]):
                    demanded[loser] = without(demanded[loser], place)
        undecided = []
        for one, other in combinations(demanded, 2):
            if one[1] & other[1] or _overrides(one[0], other[0]) or _overrides(other[0], one[0]):
                continue
            if both(places[one], places[other]).is_empty:
                continue
            inner = [
                a for a, b in ((one, other), (other, one)) if without(places[a], places[b]).is_empty
            ]
            if len(inner) == 1:
                loser = other if inner[0] == one else one
                demanded[loser] = without(demanded[loser], places[inner[0]])
            else:
                undecided.append((one, other))
        for one, other, overlap in [(a, b, both(demanded[a], demanded[b])) for a, b in undecided]:
            if not overlap.is_empty:
                gap = one[1] | other[1] if symbol == EPSILON else 0
                words = self.filled(overlap, self.pairs.of_lexical(symbol), gap)
                rules, centres = zip(one, other, strict=True)
                result.clashes.append(Clash(rules, centres, self.table(words)))
                for key in one, other:
                    demanded[key] = without(demanded[key], overlap)
        return demanded

    def gaps(self, marked: Acceptor, insertions: int) -> Acceptor:
        """Not next to one of the insertions, so that a context open on one side inserts once."""
        beside = Place(((insertions, EMPTY), (EMPTY, insertions)), (), None)
        return self.automata.without(marked, self.environment(beside))
