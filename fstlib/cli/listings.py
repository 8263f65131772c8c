"""Printing paradigms, for `paradigm` and `conjugate`."""

import sys
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from .. import Analysis, Morphology
from ..kernel.listing import Listing
from ..paradigms import ParadigmTable
from . import options
from .printing import each_item, styled_analysis, write_json
from .program import Argument, Arguments
from .terminal import BOLD, DIM, styled, width


def arguments(metavar: str) -> tuple[Argument, ...]:
    everything = Argument("--all", action="store_true", help="on a terminal too, list every form")
    return *options.reading(metavar), options.GUESS, everything


def print_all(
    given: Arguments, grammar: Morphology, listing: Callable[[str], Listing], kind: str
) -> int:
    """Print the paradigm of each item. The status is 1 if any has none."""
    missing = 0

    def answer(item: str) -> None:
        nonlocal missing
        if item.strip() and not _print(given, grammar, listing(item), output):
            missing += 1
            output.flush()
            print(f"error: {_unknown(grammar, item.strip(), kind)}", file=sys.stderr)

    with options.standard_output() as output:
        each_item(given, output, answer)
    return min(missing, 1)


def _unknown(grammar: Morphology, word: str, kind: str) -> str:
    message = f"this grammar has no {kind} `{styled(word)}`"
    for analysis in grammar.analyze(word):
        if analysis.lemma != word:
            return f"{message}; it is a form of `{styled(analysis.lemma)}`"
    if next(grammar.paradigm(word, guess=True), (word, ""))[0] != word:
        return f"{message}; --guess inflects an unknown one by its shape"
    return message


def _print(given: Arguments, grammar: Morphology, listing: Listing, output: BinaryIO) -> bool:
    if not listing:
        return False
    if options.is_piped(given):
        listing.write_to(output)
        return True
    if given.json:
        for analysis, form in listing:
            write_json(output, {"analysis": analysis, "form": form, "guessed": analysis.guessed})
        return True
    first = next(listing)
    tables = [] if given.all else grammar.tables(first[0], given.guess)
    for line in _tables(tables, 1 + listing.count()) if tables else _rows(chain([first], listing)):
        output.write(f"{line}\n".encode())
    return True


def _rows(pairs: Iterator[tuple[Analysis, str]]) -> Iterator[str]:
    column = 24
    for analysis, form in pairs:
        column = max(column, width(form) + 2)
        yield styled(form) + " " * (column - width(form)) + styled_analysis(analysis)


def _tables(tables: list[ParadigmTable], total: int) -> Iterator[str]:
    shown = 0
    for title, columns, rows, cells in tables:
        shown += sum(len(forms) for row in cells for forms in row)
        texts = [[title, *columns]] + [
            [name, *(", ".join(forms) or "-" for forms in row)]
            for name, row in zip(rows, cells, strict=True)
        ]
        widths = [max(map(width, column)) + 3 for column in zip(*texts, strict=True)]
        for number, row in enumerate(texts):
            styles = [DIM if number else BOLD, *["" if number else DIM] * len(columns)]
            padded = zip(row, styles, widths, strict=True)
            yield "".join(
                styled(t, style) + " " * (w - width(t)) for t, style, w in padded
            ).rstrip()
        yield ""
    if (rest := total - shown) > 0:
        yield styled(f"and {rest:,} more forms; --all or a pipe gives every one", DIM)
