"""Slips in a twolc file that hfst-twolc lets through, and the tests in its comments."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..automata.alphabet import END, OTHER, RESERVED
from ..automata.cascade import Cascade, Level
from ..automata.regular import bits
from ..automata.words import Words
from ..diagnostics import Diagnostic, Report, counted, did_you_mean, listed
from ..model import NOTHING, PairTest
from .entries import first_uses

_SHOWN_LETTERS = 60


def check_declarations(cascade: Cascade, level: Level, report: Report) -> None:
    names = cascade.alphabet.names
    present = np.flatnonzero(np.bincount(level.given.output)).tolist()
    given = {names[n] for n in present if n > OTHER} if cascade.grammar.lexicons else set()
    report.summarised(
        _unlisted(cascade, level, given), "pair or symbol that is not in the Alphabet"
    )
    known = level.declarations.symbols()
    missing = sorted(s for s in given if s not in known and (s.isalpha() or s == ">"))
    # A later file often lists only what it changes.
    if missing and (level is cascade.levels[0] or len(missing) < len(known)):
        spans = first_uses(cascade.entries, missing)
        missing.sort(key=lambda symbol: (not symbol.islower(), symbol))
        shown = " ".join(missing[:_SHOWN_LETTERS]) + " ..." * (len(missing) > _SHOWN_LETTERS)
        alphabet = level.declarations.file.alphabet
        related = [(spans[missing[0]], f"this has `{missing[0]}`")] if missing[0] in spans else []
        report.warning(
            f"the Alphabet lacks {counted(len(missing), 'letter')} of the lexicon, "
            f"which no set matches: {shown}",
            alphabet[0].span if alphabet else level.declarations.file.span,
            "list them here",
            related,
        )


def _unlisted(cascade: Cascade, level: Level, given: set[str]) -> Iterator[Diagnostic]:
    declarations, pairs, numbers = level.declarations, level.pairs, cascade.alphabet.numbers
    centres = {
        pairs.pairs[index]: rule
        for rule, mask in level.rules.centres.items()
        if rule.operator.restricts
        for index in bits(mask)
    }
    whole = any(rule.whole for rule in declarations.file.rules)
    listed_symbols = {symbol for pair in declarations.listed for symbol in pair}
    names = [*declarations.file.sets, *declarations.definitions]
    for pair, span in declarations.possible.items():
        lexical, surface = pair
        shown = ":".join(side or "0" for side in pair)
        if pair == (NOTHING, NOTHING):
            message = (
                "a lone `0` makes `0:0` a pair, which may stand anywhere and break any context"
            )
            yield Diagnostic("warning", message, span, "write `[ ]` for nothing")
        elif pair in declarations.listed or lexical in (*declarations.diacritics, "#"):
            continue
        elif lexical == surface:
            if lexical not in listed_symbols and lexical not in given:
                message = f"`{lexical}` is no set, and is not in the Alphabet or the lexicon"
                yield Diagnostic("warning", message, span, did_you_mean(lexical, names))
            elif any(own[0] == lexical for own in declarations.listed):
                message = f"this makes `{shown}` a pair, so `{lexical}` may stay as it is anywhere"
                yield Diagnostic("warning", message, span, f"for any surface, write `{lexical}:`")
            elif lexical not in listed_symbols:
                message = f"`{lexical}` is not in the Alphabet"
                yield Diagnostic("warning", message, span, did_you_mean(lexical, names))
        else:
            idle = [
                f"`{a or 0}:{b or 0}`"
                for a, b in sorted(declarations.listed)
                if a == lexical != b and (numbers[a], numbers[b]) not in centres
            ]
            free = (numbers[lexical], numbers[surface]) not in centres and not whole
            rival = idle and (lexical, lexical) in declarations.listed
            if free or rival or (surface and surface not in listed_symbols):
                effect = ", and no `=>` rule restricts it, so it may stand anywhere" if free else ""
                label = f"did you mean {listed(idle, 'or')}?" if idle else "if it is meant, list it"
                yield Diagnostic(
                    "warning", f"`{shown}` is not in the Alphabet{effect}", span, label
                )


def run_pair_test(test: PairTest, cascade: Words, level: Level) -> Diagnostic | None:
    """The failure of a test, if it fails."""
    if test.pairs is None:
        label = "write the lexical side, and below it the surface, with a 0 for each gap"
        return Diagnostic("error", "the two lines of this test do not match", test.span, label)
    objection = _objection(test.pairs, cascade, level)
    if test.accepted == (objection is None):
        return None
    if objection is None:
        return Diagnostic("error", "test failed: the rules accept these pairs", test.span)
    return Diagnostic(
        "error", f"test failed: {objection.message}", test.span, "", objection.related
    )


def pair_numbers(pairs: Iterable[tuple[str, str]], cascade: Words, level: Level) -> list[Any]:
    """Of the edge, these pairs and the edge again. One that is not possible has None."""
    numbers, known = cascade.alphabet.numbers, level.declarations.symbols()
    found = []
    for lexical, surface in (RESERVED[END],) * 2, *pairs, (RESERVED[END],) * 2:
        unknown = lexical == surface and lexical not in (*known, RESERVED[END])
        pair = (OTHER, OTHER) if unknown else (numbers.get(lexical, -1), numbers.get(surface, -1))
        found.append(level.pairs.numbers.get(pair))
    return found


def _objection(
    pairs: tuple[tuple[str, str], ...], cascade: Words, level: Level
) -> Diagnostic | None:
    numbered = pair_numbers(pairs, cascade, level)
    if None in numbered:
        lexical, surface = pairs[numbered.index(None) - 1]
        return Diagnostic("error", f"`{lexical or 0}:{surface or 0}` is not a possible pair")
    indexes = [index for index in numbered if index is not None]
    stops = {}
    for constraint in level.rules.constraints:
        (rows, columns), state = constraint.table, 0
        for position, index in enumerate(indexes):
            if (state := rows[state, columns[index]]) < 0:
                stops[constraint] = position
                break
        if state >= 0 and not rows[state, -1]:
            stops[constraint] = len(indexes)
    if not stops:
        return None
    first = min(stops, key=stops.__getitem__)
    read = " ".join(a if a == b else f"{a or 0}:{b or 0}" for a, b in pairs[: stops[first]])
    verdict = "no `=>` rule allows a pair in" if first.restricts else "a rule rejects"
    related = tuple((rule.span, "this rule") for rule in first.rules[:3])
    return Diagnostic("error", f"{verdict} `{read}`", related=related)
