"""Slips in the rules: unrestricted pairs, mistyped surfaces, and rules that never apply."""

from collections import Counter
from itertools import chain

from .. import model
from ..automata.budget import growing
from ..automata.graph import Graph
from ..automata.network import Network
from ..automata.regular import bits
from ..automata.steps import Step
from ..diagnostics import Report
from ..model import Rule


def check_pairs(network: Network, report: Report) -> None:
    pairs, spelt = network.pairs, network.alphabet.spelt
    centres = network.rules.centres
    restricted = {
        i for rule, mask in centres.items() if rule.operator.restricts for i in bits(mask)
    }
    for rule, mask in centres.items():
        for index in bits(mask):
            lexical, surface = pair = pairs.pairs[index]
            if (
                index not in restricted
                and pair not in pairs.free
                and pairs.resting.get(lexical) != surface
            ):
                restricted.add(index)
                effect = (
                    f"any `{spelt([lexical])}` may "
                    + (f"become `{spelt([surface])}`" if surface else "be dropped")
                    if lexical
                    else f"`{spelt([surface])}` may be inserted"
                )
                pair_text = pairs.written(index)
                wanted = "write `<=>`" if rule.operator.demands else "add a `=>` rule"
                report.warning(
                    f"no `=>` rule restricts `{pair_text}`, so {effect}, anywhere",
                    rule.centre.span,
                    f"{wanted}, or `free {pair_text}` if that is meant",
                )
    mentions = _mentions(network)
    _check_spelt_names(network.grammar, report)
    for (lexical, surface), span in pairs.declared.items():
        name = network.alphabet.names[surface]
        if surface and surface != lexical and mentions[name] < 2:
            report.warning(
                f"the surface symbol `{spelt([surface])}` is found nowhere else in the grammar",
                span,
                "if it is meant, add a test that has it",
            )


def _check_spelt_names(grammar: model.Grammar, report: Report) -> None:
    names = {name.lower(): name for name in grammar.definitions if len(name) > 2}
    patterns = [each.pattern for each in grammar.definitions.values()]
    patterns += chain(*(rule.environment.patterns() for rule in grammar.rules))
    patterns += chain(*(rewrite.environment.patterns() for rewrite in grammar.rewrites))
    for part in chain(*map(model.parts, patterns)):
        if isinstance(part, model.Text) and part.span.text in names:
            label = f"did you mean `{names[part.span.text]}`? If the letters are meant, quote them"
            report.warning(f"`{part.span.text}` is read as letters", part.span, label)


def _mentions(network: Network) -> Counter[str]:
    grammar = network.grammar
    patterns = [
        *grammar.defaults,
        *grammar.free,
        *(each.pattern for each in grammar.definitions.values()),
    ]
    patterns += [rule.centre for rule in grammar.rules]
    patterns += chain(*((rewrite.target, rewrite.replacement) for rewrite in grammar.rewrites))
    patterns += chain(*(rule.environment.patterns() for rule in grammar.rules))
    patterns += chain(*(rewrite.environment.patterns() for rewrite in grammar.rewrites))
    texts = (part for part in chain(*map(model.parts, patterns)) if isinstance(part, model.Text))
    tested = ((*test.given, *"".join(test.expected)) for test in grammar.tests)
    return Counter(chain(*(text.symbols for text in texts), *tested, list(network.lexical_symbols)))


def check_applications(network: Network, report: Report) -> None:
    """Warn of each rule whose centre never stands in its context."""
    step = next(step for step in network.steps if step.rules)
    for rule in network.rules.applications:
        with growing(f'rule "{rule.name}"', rule.span, network.max_states):
            if not rule.span.source.shipped and not applies(
                rule, step, network.lexical, network.paired
            ):
                report.warning(f'rule "{rule.name}" never applies', rule.span, _idle(network, rule))
    for rewrite in network.grammar.rewrites:
        if rewrite not in network.applied:
            report.warning("this rewrite rule never applies", rewrite.span, "it changes no word")


def _idle(network: Network, rule: Rule) -> str:
    """Why a rule never applies."""
    applications = network.rules.applications
    for own in applications[rule]:
        scope, symbol = own.scope, network.pairs.pairs[next(bits(own.centre))][0]
        others = network.pairs.of_lexical(symbol) & ~own.centre
        for rival in chain(*applications.values()):
            if rival.scope is scope and rival.demanded and rival.centre & others:
                both = scope.filled(scope.automata.both(own.place, rival.demanded), rival.centre)
                if network.two_level.over_pairs(scope.table(both)).has(
                    network.paired, accepted=True
                ):
                    return f'where its context holds, rule "{rival.rule.name}" wins'
    texts = (part for p in rule.environment.patterns() for part in model.parts(p))
    named = any(isinstance(p, model.Text) and model.BOUNDARY in p.symbols for p in texts)
    unnamed = model.BOUNDARY in network.lexical_symbols and not named
    return (
        "no word has its centre in its context" + "; is a boundary, `+:?`, missing there?" * unnamed
    )


def applies(rule: Rule, step: Step, words: Graph, paired: Graph) -> bool:
    """Whether its centre stands in its context in one of these words, which gave `paired`."""
    assert step.stage is not None and step.rules is not None
    stage, own = step.stage, step.rules.applications[rule]
    if any(stage.over_pairs(each.table()).has(paired, accepted=True) for each in own):
        return True
    # A rule that forbids its centre, or removes the word, leaves no trace in the result.
    others = [each.table for each in step.rules.constraints if rule not in each.rules]
    return any(stage.with_tables([*others, each.table()]).has(words, accepted=True) for each in own)
