"""Words that go wrong in a grammar in HFST's formats. They are built as HFST builds them."""

from collections.abc import Iterator

import numpy as np

from fstlib import LimitError

from ..automata.cascade import Cascade, Level
from ..automata.flags import allowed, are_obeyed
from ..automata.graph import Mask, line
from ..automata.routes import Routes
from ..automata.words import Path
from ..diagnostics import Diagnostic, Report, listed
from ..kernel.numbering import TooManyStates
from ..model import is_letter
from ..tables.characters import flag_table
from .entries import first_uses
from .pairs import check_declarations
from .words import EXAMPLES, blocking, word_of

_CANDIDATES = 300  # the shortest lost words, whose causes are looked for
_CAUSES = 8
_FLAG_STATES = 50_000  # for finding an example that the flags allow


def check_cascade(cascade: Cascade, report: Report) -> None:
    for level in cascade.levels:
        check_declarations(cascade, level, report)
        report.summarised(_lost(cascade, level), "cause of lost words")
    if not cascade.surface.is_final.any():
        report.warning("this grammar has no word", cascade.root)
    elif cascade.grammar.lexicons:
        report.summarised(_longer_symbols(cascade), "longer symbol on the surface")
        report.summarised(_endless(cascade), "cycle")


def _lost(cascade: Cascade, level: Level) -> Iterator[Diagnostic]:
    try:
        lost = level.stage.select(level.given, accepted=False)
    except TooManyStates:
        message = "these rules leave so much open that no search for lost words ends"
        yield Diagnostic("warning", message, level.declarations.file.span)
        return
    paths = _examples(cascade, Routes(lost), lost.input >= 0, _CANDIDATES)
    constraints = level.rules.constraints
    for _ in range(_CAUSES):
        if not paths:
            return
        path = paths[0]
        blamed = blocking(level.stage, constraints, line(*zip(*path, strict=True)))
        stage = level.stage.with_tables([each.table for each in blamed])
        kept = [each for each in paths if stage.has(line(*zip(*each, strict=True)), accepted=True)]
        words = list(dict.fromkeys(word_of(cascade, each) for each in paths if each not in kept))
        notes = tuple(f"also lost: {word}" for word in words[1:EXAMPLES])
        paths = kept
        rules = list(dict.fromkeys(rule for each in blamed for rule in each.rules))
        if not rules:
            unpaired = (cascade.alphabet.names[s] for _, s in path if not level.pairs.of_lexical(s))
            name = next(name for name in unpaired if name in level.declarations.symbols())
            spans = (span for pair, span in level.declarations.possible.items() if name in pair)
            message = f"{words[0]} has no surface: no pair has `{name}` as its lexical side"
            yield Diagnostic("warning", message, next(spans), "list it in the Alphabet", (), notes)
            continue
        names = listed([*(f'"{rule.name}"' for rule in rules[:4]), *["others"] * (len(rules) > 4)])
        conflict = sum(not each.restricts for each in blamed) > 1
        cause = f"rules {names} {'conflict' if conflict else 'block it'}"
        yield Diagnostic(
            "warning",
            f"{words[0]} has no surface: {cause if rules[1:] else f'rule {names} blocks it'}",
            rules[0].centre.span,
            "no pairing satisfies this" + " together with" * (len(rules) > 1),
            tuple((rule.centre.span, "this") for rule in rules[1:4]),
            notes,
        )


def _endless(cascade: Cascade) -> Iterator[Diagnostic]:
    surface, first_flag = cascade.surface, cascade.alphabet.first_flag
    sides = cascade.columns.analysis[surface.input], surface.output
    silent = [(side == 0) | (side >= first_flag) for side in sides]
    for read, what in enumerate(("an analysis endless forms", "a word endless analyses")):
        writing = surface.looping(silent[read]) & ~silent[1 - read]
        paths = _examples(cascade, Routes(surface), writing, 30) if writing.any() else []
        for path in paths[:1]:
            arcs = np.flatnonzero(writing)
            labels = set(surface.input[arcs].tolist()) & {label for label, _ in path}
            symbols = [
                cascade.alphabet.names[cascade.labels.sides[n][1 - read]] for n in labels if n
            ]
            spans = (
                e.span
                for e in cascade.entries
                if not {*symbols}.isdisjoint((e.lexical, e.analysis)[read])
            )
            yield Diagnostic(
                "warning",
                f"a cycle may give {what}, as in {word_of(cascade, path)}",
                next(spans, cascade.root),
                "a lookup gives only the results that do not go round it",
            )


def _examples(cascade: Cascade, routes: Routes, arcs: Mask, count: int) -> list[Path]:
    """Short paths through these arcs, which their flag diacritics allow if that can be told."""
    first_flag, table = cascade.alphabet.first_flag, flag_table(cascade.alphabet)
    paths = list(routes.through(arcs, count))
    flags = ((path, [symbol for _, symbol in path if symbol >= first_flag]) for path in paths)
    found = [path for path, own in flags if not own or are_obeyed(own, table)]
    if found or not paths:
        return found
    try:
        graph = allowed(routes.graph.passing(arcs).inverted(), table, _FLAG_STATES).inverted()
    except LimitError:
        return paths
    return list(Routes(graph).through(graph.input >= 0, count))


def _longer_symbols(cascade: Cascade) -> Iterator[Diagnostic]:
    """A tag or an archiphoneme has leaked. A letter such as `sh` may be spelt out elsewhere."""
    surface, alphabet = cascade.surface, cascade.alphabet
    present = np.flatnonzero(np.bincount(surface.output)).tolist()
    longer = [alphabet.names[n] for n in present if alphabet.first_tag <= n < alphabet.first_flag]
    spans = first_uses(cascade.entries, longer)
    for level in cascade.levels:
        spans |= {b: s for (_, b), s in level.declarations.possible.items() if b not in spans}
    routes = None
    for name in longer:
        if name not in spans:  # it comes with a transducer, or from an expression
            continue
        leaked = not is_letter(name) and len(set(name)) > 1
        arcs = surface.output == alphabet.numbers[name] if leaked else _spelling(cascade, name)
        if not arcs.any():
            continue
        routes = routes or Routes(surface)
        for path in _examples(cascade, routes, arcs, 30)[:1]:
            word = alphabet.spelt(output for _, output in path)
            if leaked:
                message = f"`{name}` reaches the surface: {word_of(cascade, path)} becomes `{word}`"
                yield Diagnostic("warning", message, spans[name], "no rule replaces it")
            else:
                message = f"`{name}` is one symbol, and in some words it is separate letters"
                label = "HFST cannot analyse those words, and rules do not see the symbol in them"
                yield Diagnostic("warning", message, spans[name], label)


def _spelling(cascade: Cascade, name: str) -> Mask:
    """The arcs that write the last of these letters, right after the others."""
    surface = cascade.surface
    silent = (surface.output == 0) | (surface.output >= cascade.alphabet.first_flag)
    arcs = surface.output == cascade.alphabet.numbers[name[0]]
    for letter in name[1:]:
        following = surface.reached(arcs, silent)[surface.source]
        arcs = following & (surface.output == cascade.alphabet.numbers[letter])
    return np.asarray(arcs)
