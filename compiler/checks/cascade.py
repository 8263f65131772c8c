"""Words that go wrong in a grammar in HFST's formats. They are built as HFST builds them."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..automata.cascade import Cascade, Level
from ..automata.flags import are_obeyed
from ..automata.graph import Graph, line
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


def check_cascade(cascade: Cascade, report: Report) -> None:
    for level in cascade.levels:
        check_declarations(cascade, level, report)
        report.summarised(_lost(cascade, level), "cause of lost words")
    if not cascade.surface.is_final.any():
        report.warning("this grammar has no word", cascade.root)
    elif cascade.grammar.lexicons:
        report.summarised(_longer_symbols(cascade), "longer symbol on the surface")


def _lost(cascade: Cascade, level: Level) -> Iterator[Diagnostic]:
    try:
        lost = level.stage.select(level.given, accepted=False)
    except TooManyStates:
        message = "these rules leave so much open that no search for lost words ends"
        yield Diagnostic("warning", message, level.declarations.file.span)
        return
    paths = _possible(cascade, Routes(lost).through(lost.input >= 0, _CANDIDATES))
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
            names = (cascade.alphabet.names[s] for _, s in path if not level.pairs.of_lexical(s))
            name = next(name for name in names if name in level.declarations.symbols())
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


def _possible(cascade: Cascade, paths: Iterable[Path]) -> list[Path]:
    """Those that their flag diacritics allow."""
    first_flag, table = cascade.alphabet.first_flag, flag_table(cascade.alphabet)
    flags = ((path, [symbol for _, symbol in path if symbol >= first_flag]) for path in paths)
    return [path for path, own in flags if not own or are_obeyed(own, table)]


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
        for path in _possible(cascade, routes.through(arcs, 30))[:1]:
            word = alphabet.spelt(output for _, output in path)
            if leaked:
                message = f"`{name}` reaches the surface: {word_of(cascade, path)} becomes `{word}`"
                yield Diagnostic("warning", message, spans[name], "no rule replaces it")
            else:
                message = f"`{name}` is one symbol, and in some words it is separate letters"
                label = "HFST cannot analyse those words, and rules do not see the symbol in them"
                yield Diagnostic("warning", message, spans[name], label)


def _spelling(cascade: Cascade, name: str) -> np.ndarray:
    """The arcs that write the last of these letters, right after the others."""
    surface: Graph = cascade.surface
    silent = (surface.output == 0) | (surface.output >= cascade.alphabet.first_flag)
    arcs = surface.output == cascade.alphabet.numbers[name[0]]
    for letter in name[1:]:
        following = surface.reached(arcs, silent)[surface.source]
        arcs = following & (surface.output == cascade.alphabet.numbers[letter])
    return np.asarray(arcs)
