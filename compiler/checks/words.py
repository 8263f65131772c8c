"""Words that go wrong: lost, in a clash, with a leaked symbol, empty, or with endless results."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ..automata.alphabet import OTHER
from ..automata.graph import Graph, Mask, line
from ..automata.network import Network
from ..automata.regular import bits
from ..automata.scopes import Constraint
from ..automata.stages import Stage
from ..automata.words import Path, Words
from ..diagnostics import Diagnostic, Report, listed
from ..model import KEYS, Use
from ..source import Span

EXAMPLES = 3


def check_words(network: Network, report: Report) -> None:
    _check_clashes(network, report)
    _check_lost(network, report)
    _check_leaks(network, report)
    if network.grammar.lexicons:
        _check_empty(network, report)


def word_of(network: Words, path: Path) -> str:
    analysis, lexical = network.spelt(path)
    return f"`{lexical or 0}`" if analysis == lexical else f"`{lexical or 0}` ({analysis})"


def _add(network: Network, report: Report, error: Diagnostic) -> None:
    """Without a lexicon, most strings are no words, and their faults are only warnings."""
    report.add(error if network.grammar.lexicons else replace(error, severity="warning"))


def _check_clashes(network: Network, report: Report) -> None:
    for clash in network.rules.clashes:
        meeting = network.two_level.over_pairs(clash.table).select(network.paired, accepted=True)
        for path in meeting.shortest():
            one, other = clash.rules
            wants = [
                listed((f"`{network.pairs.written(i)}`" for i in bits(mask)), "or")
                for mask in clash.centres
            ]
            names = (
                f'rule "{one.name}" clashes with itself'
                if one is other
                else f'rules "{one.name}" and "{other.name}" clash'
            )
            report.error(
                f"{names} in {word_of(network, path)}",
                one.centre.span,
                f"this demands {wants[0]}",
                [(other.centre.span, f"and this demands {wants[1]}")],
                [f'narrow a context, or let the winner say so: `overrides "{one.name}"`'],
            )


def blocking(stage: Stage, constraints: list[Constraint], word: Graph) -> list[Constraint]:
    """Constraints that together leave a word no surface, of which none can be spared.

    The later half is searched with all of the earlier half in force, and then the earlier half with
    what was found (Junker 2004).
    """

    def search(held: list[Constraint], free: list[Constraint], changed: bool) -> list[Constraint]:
        if changed and stage.with_tables([each.table for each in held]).has(word, accepted=False):
            return []
        if len(free) < 2:
            return free
        earlier, later = free[: len(free) // 2], free[len(free) // 2 :]
        found = search(held + earlier, later, True)
        return search(held + found, earlier, bool(found)) + found

    return search([], constraints, True)


def _check_lost(network: Network, report: Report) -> None:
    """Each round blames the fewest constraints that kill the shortest lost word, and drops them."""

    def loses(constraints: list[Constraint], words: Graph) -> bool:
        return network.two_level.with_tables([each.table for each in constraints]).has(
            words, accepted=False
        )

    def lost(constraints: list[Constraint], count: int) -> list[Path]:
        stage = network.two_level.with_tables([each.table for each in constraints])
        return stage.select(network.lexical, accepted=False).shortest(count)

    active = [
        each for each in network.rules.constraints if not any(rule.filters for rule in each.rules)
    ]
    while active and loses(active, network.lexical):
        path = lost(active, 1)[0]
        word = line([label for label, _ in path], [symbol for _, symbol in path])
        blamed = blocking(network.two_level, active, word)
        first, *others = rules = list(dict.fromkeys(rule for each in blamed for rule in each.rules))
        words = list(dict.fromkeys(word_of(network, path) for path in lost(blamed, 4 * EXAMPLES)))
        names = listed(f'"{rule.name}"' for rule in rules)
        error = Diagnostic(
            "error",
            f"{words[0]} has no surface: "
            + (f"rules {names} block it" if others else f"rule {names} blocks it"),
            first.centre.span,
            "no pairing satisfies this" + (" together with" if others else ""),
            tuple((rule.centre.span, "this") for rule in others),
            (
                *(f"also lost: {word}" for word in words[1:EXAMPLES]),
                "if such words are removed on purpose, add the line `filters` to the rule",
            ),
        )
        _add(network, report, error)
        active = [each for each in active if each not in blamed]


def _through(graph: Graph, arcs: Mask) -> Path:
    return graph.passing(arcs).shortest()[0]


def _check_leaks(network: Network, report: Report) -> None:
    surface, alphabet = network.surface, network.alphabet
    longer = (surface.output >= alphabet.first_tag) & (surface.output < alphabet.first_flag)
    for symbol in np.unique(surface.output[longer]).tolist():
        if symbol in network.rules.ungoverned or (
            symbol == alphabet.boundary and not network.grammar.lexicons
        ):
            continue
        name, path = alphabet.spelt([symbol]), _through(surface, surface.output == symbol)
        spans = [e.span for e in network.entries_on(path) if alphabet.names[symbol] in e.lexical]
        spans += [span for pair, span in network.pairs.declared.items() if symbol in pair]
        word = alphabet.spelt(output for _, output in path)
        result = "" if network.rules.ungoverned else f" becomes `{word}`"  # some rules are left out
        message = f"`{name}` reaches the surface: {word_of(network, path)}{result}"
        example = "0" if symbol == alphabet.boundary else "..."
        error = Diagnostic(
            "error",
            message,
            next(iter(spans), None),
            f"give it a surface: `default {name}:{example}`",
        )
        _add(
            network,
            report,
            replace(error, severity="warning") if symbol == alphabet.boundary else error,
        )


def _check_empty(network: Network, report: Report) -> None:
    surface = network.surface
    for path in surface.keeping(surface.output == 0).shortest():
        analysis = network.spelt(path)[0]
        *before, last = network.entries_on(path)
        report.warning(
            "the empty word is accepted" + (f", as `{analysis}`" if analysis else ""),
            last.span,
            "a word can end here without a letter",
            [(entry.span, "after this") for entry in before[-EXAMPLES:]],
        )


def is_endless(network: Words, transducer: Graph) -> bool:
    """Whether one input can have endless outputs, by a silent cycle or an unknown character."""
    silent = (transducer.input == 0) | (transducer.input >= network.alphabet.first_flag)
    writing = (transducer.output != 0) & (transducer.output < network.alphabet.first_flag)
    invents = (transducer.output == OTHER) & (transducer.input != OTHER)
    return bool(invents.any() or (transducer.looping(silent) & writing).any())


def report_endless(network: Network, report: Report) -> None:
    """Explain what `is_endless` has found."""
    if not check_cycles(network, report):
        spans = [rewrite.span for rewrite in network.grammar.rewrites]
        spans += [each.name.span for name, each in network.grammar.lexicons.items() if name == KEYS]
        report.error(
            "a rule that replaces `?`, or a cycle of keys, gives endless results",
            next(iter(spans), None),
        )


def check_cycles(network: Network, report: Report) -> bool:
    """Report the entries on a cycle that gives endless results, and return whether there is one."""
    surface, columns, alphabet = network.surface, network.columns, network.alphabet
    analysis, unwritten = columns.analysis[surface.input], surface.output == 0
    standard = ~columns.uses[Use.ANALYSIS_ONLY][surface.input]
    generated = surface.keeping(standard).trimmed()
    read = columns.analysis[generated.input]
    unread = (read == 0) | (read >= alphabet.first_flag)
    found = _report_cycle(
        network, "an analysis endless forms", generated, unread, generated.output != 0, report
    )
    if network.grammar.lexicons:
        cuts = columns.lexical[surface.input] == alphabet.boundary
        found |= _report_cycle(
            network, "a word endless analyses", surface, unwritten, analysis != 0, report
        ) or _report_cycle(
            network, "a word endless segmentations", surface, unwritten, cuts, report
        )
    return found


def _report_cycle(
    network: Network, what: str, graph: Graph, silent: Mask, writing: Mask, report: Report
) -> bool:
    looping = graph.looping(silent)
    for arc in np.flatnonzero(looping & writing):
        for back in _between(graph.keeping(looping), graph.target[arc], graph.source[arc]):
            cycle = [(int(graph.input[arc]), int(graph.output[arc])), *back]
            before = _between(graph, graph.start, graph.source[arc])[0]
            after = replace(graph, start=graph.source[arc]).shortest()[0]
            report.add(
                _cycle_error(network, what, [before + cycle * n + after for n in range(3)], cycle)
            )
            return True
    return False


def _between(graph: Graph, start: int, end: int) -> list[Path]:
    final = np.where(np.arange(graph.size) == end, 0, np.inf).astype(np.float32)
    return replace(graph, start=start, final=final).shortest()


def _cycle_error(network: Network, what: str, paths: list[Path], cycle: Path) -> Diagnostic:
    once, twice = (Counter(entry.span for entry in network.entries_on(path)) for path in paths[1:])
    spans: list[Span] = list(twice - once)
    label = "this entry is on the cycle"
    if not any(origin for origin, _ in cycle):
        inserted = {(0, output) for _, output in cycle}
        spans = [span for pair, span in network.pairs.declared.items() if pair in inserted]
        label = "this can be inserted again and again; restrict it with `=>`"
    examples = [
        f"{network.spelt(path)[0]} -> {network.alphabet.spelt(o for _, o in path) or 0}"
        for path in paths
    ]
    related = tuple((span, "and this") for span in spans[1:])
    notes = *dict.fromkeys(examples), "and so on"
    return Diagnostic(
        "error", f"a cycle gives {what}", next(iter(spans), None), label, related, notes
    )
