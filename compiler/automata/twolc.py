"""The rules of a twolc file as tables, with the meaning that hfst-twolc gives them.

It differs from that of our own rules. A centre of several pairs is a rule for each. `<=` rules that
demand different surfaces all hold, unless conflicts are resolved. A gap where an insertion is
demanded is a fault even beside that insertion. And a rule does not see the diacritics that it does
not name.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from ..diagnostics import Diagnostic, Fault, Report
from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import any_of
from ..memory import Memory
from ..model import Choice, Context, Operator, Rule
from .alphabet import EPSILON
from .declarations import Bindings, Declarations, FilePairs, has_variable, instances
from .regular import EMPTY, Place, Term, bits, masks_in
from .scopes import (
    EVERYWHERE,
    MARKER,
    Classes,
    Constraint,
    Key,
    Scope,
    Statement,
    TwoLevel,
    compile_scopes,
)


def compile_file(
    declarations: Declarations, pairs: FilePairs, report: Report, max_states: int, memory: Memory
) -> TwoLevel:
    result = TwoLevel()
    statements: dict[int, list[Statement]] = defaultdict(list)
    masks: dict[Rule, set[int]] = defaultdict(set)
    dropped = []
    for rule in declarations.file.rules:
        try:
            for centre, place in _instances(rule, pairs):
                if pairs.diacritics:
                    masks[rule] |= place.masks() | {*masks_in(centre)}
                if rule.whole:
                    result.constraints.append(_whole(rule, centre, place, pairs, max_states))
                    continue
                if not isinstance(centre, int):
                    raise Fault("a centre is one pair, or a choice of pairs", rule.centre.span)
                result.centres[rule] |= centre
                for index in bits(centre):
                    statements[pairs.pairs[index][0]].append(Statement(rule, 1 << index, place))
        except Fault as fault:
            report.add(fault.diagnostic)
        else:
            if not rule.whole and not result.centres[rule]:
                message = (
                    f'no possible pair matches this centre, so rule "{rule.name}" does nothing'
                )
                label = "a set declares no pair: list them in the Alphabet"
                dropped.append(Diagnostic("warning", message, rule.centre.span, label))
    report.summarised(dropped, "empty centre")
    kind = _ResolvingScope if declarations.file.resolves else Scope
    if not report.errors:
        compile_scopes(kind, statements, pairs, result, max_states, memory)
    result.constraints = [_past_diacritics(each, masks, pairs) for each in result.constraints]
    return result


def _instances(rule: Rule, pairs: FilePairs) -> Iterable[tuple[Term, Place]]:
    choices = list(instances(rule))
    environment = rule.environment
    # The order of a centre's pairs counts when conflicts are resolved.
    centres = (
        rule.centre.items if isinstance(rule.centre, Choice) and not rule.whole else [rule.centre]
    )
    fixed = {
        id(side): pairs.term(side, {})
        for side in chain(*environment.contexts, *environment.exceptions)
        if choices and not (choices[0] and has_variable(side, choices[0]))
    }

    def terms(contexts: list[Context], bindings: Bindings) -> tuple[tuple[Term, Term], ...]:
        sides = [fixed.get(id(side)) or pairs.term(side, bindings) for side in chain(*contexts)]
        return tuple(zip(sides[::2], sides[1::2], strict=True))

    for each in choices:
        place = Place(terms(environment.contexts, each), terms(environment.exceptions, each), None)
        for centre in centres:
            yield pairs.term(centre, each, may_be_empty=not rule.whole), place


def _past_diacritics(
    constraint: Constraint, masks: dict[Rule, set[int]], pairs: FilePairs
) -> Constraint:
    """A rule names a diacritic if some part of it tells that from an unknown symbol."""
    columns = constraint.table.columns.copy()
    for index in pairs.diacritics:
        own = (mask for rule in constraint.rules for mask in masks[rule])
        if all(mask >> index & 1 == bool(mask & pairs.unknown) for mask in own):
            columns[index] = 0
    return replace(constraint, table=constraint.table._replace(columns=columns))


def _whole(rule: Rule, centre: Term, place: Place, pairs: FilePairs, max_states: int) -> Constraint:
    """A marker stands on each side of the centre, and `<==` forbids its other surfaces."""
    inside = {*masks_in(centre)}
    lexical = {pairs.of_lexical(pairs.pairs[index][0]) for mask in inside for index in bits(mask)}
    classes = Classes(pairs, place.masks() | inside | lexical, max_states)
    automata, marker = classes.automata, classes.marker

    def marked(middle: Acceptor, where: Place) -> Acceptor:
        return automata.environment(where, automata.sequence(marker, middle, marker), classes.frame)

    with classes.growing(rule):
        own, wrong = automata.of(centre), []
        if rule.operator.restricts:
            anywhere = marked(own, EVERYWHERE)
            wrong.append(automata.without(anywhere, marked(own, place)))
        if rule.operator.demands:
            others = {
                label: [*classes.labels(mask), *[0] * (mask == pairs.of_lexical(EPSILON))]
                for mask in lexical
                for label in classes.labels(mask)
            }
            wrong.append(marked(automata.without(automata.mapped(own, others), own), place))
        if rule.operator is Operator.NEVER:
            wrong.append(marked(own, place))
        words = automata.mapped(automata.union(wrong), {MARKER: [0]})
        return Constraint((rule,), classes.table(automata.without(classes.words, words)), False)


class _ResolvingScope(Scope):
    """hfst-twolc's `-R`: in the order of the file, a context loses any that lies inside it."""

    pairs: FilePairs

    def places(self) -> Iterable[Place]:
        return [*super().places(), Place(((self.pairs.word_edge, EMPTY),), (), None)]

    def demanded(
        self, symbol: int, places: dict[Key, Acceptor], result: TwoLevel
    ) -> dict[Key, Acceptor]:
        both, without = self.automata.both, self.automata.without
        edge = self.automata.of(self.pairs.word_edge)
        inside = any_of([MARKER, *self.labels(self.pairs.all & ~self.pairs.word_edge)])
        words = self.automata.sequence(edge, inside, edge)
        demands = [each for each in self.statements[symbol] if each.rule.operator.demands]
        contexts: list[Acceptor] = []
        for statement in demands:
            own = self.environment(statement.place)
            for number, earlier in enumerate(contexts):
                framed = both(own, words)
                if both(earlier, framed).is_empty:
                    continue
                if without(framed, earlier).is_empty:
                    contexts[number] = without(earlier, own)
                elif without(both(earlier, words), own).is_empty:
                    own = without(own, earlier)
            contexts.append(own)
        grouped: dict[Key, list[Acceptor]] = defaultdict(list)
        for statement, context in zip(demands, contexts, strict=True):
            grouped[statement.rule, statement.centre].append(context)
        return {key: self.automata.union(own) for key, own in grouped.items()}
