"""The arguments and the messages that `build` and `test` share."""

import sys
from collections.abc import Sequence
from typing import Any

from fstlib.cli.options import ENCODING
from fstlib.cli.program import Argument, Arguments

from ..building import Build, build
from ..diagnostics import CompileError, Diagnostic, counted
from ..limits import MAX_STATES
from . import positive

ARGUMENTS = (
    Argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a .morph file or a folder with main.morph; or .lexc, .lexd, .twol, .regex, .xfst, "
        ".att or .fst files, which apply in this order, and .yaml tests",
    ),
    ENCODING,
    Argument(
        "--max-states",
        type=positive,
        default=MAX_STATES,
        metavar="N",
        help=f"the budget for any automaton on the way (default: {MAX_STATES:,})",
    ),
    Argument("--strict", action="store_true", help="make every warning an error"),
    Argument(
        "--without",
        action="append",
        metavar="MARKER",
        help="lexc, lexd: leave out each line whose comment has this, such as Dir/RL",
    ),
    Argument(
        "-R",
        "--resolve",
        action="store_true",
        help="twolc: of two <= rules in conflict, the one with the narrower context wins",
    ),
    Argument(
        "--boundary",
        action="append",
        metavar="SYMBOL",
        help="lexc, lexd: a symbol between morphemes, such as '>', for `morph segment`",
    ),
    Argument(
        "--direction",
        choices=("analyze", "generate"),
        help="what a compiled transducer does (default: the side with the tags is the analysis)",
    ),
)


def show(diagnostics: Sequence[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print(diagnostic.render(colour=sys.stderr.isatty()), end="\n\n", file=sys.stderr)


def try_build(given: Arguments, output: str | None, **settings: Any) -> Build | None:
    """Build, and show the errors and warnings."""
    try:
        result = build(
            given.sources,
            output,
            encoding=given.encoding,
            max_states=given.max_states,
            strict=given.strict,
            without=given.without or (),
            resolve=given.resolve,
            boundaries=given.boundary or (),
            direction=given.direction,
            **settings,
        )
    except CompileError as error:
        show(error.diagnostics)
        errors = sum(each.severity == "error" for each in error.diagnostics)
        summary = (
            f"{counted(errors, 'error')}, {counted(len(error.diagnostics) - errors, 'warning')}"
        )
        print(f"{summary}; {output} was not written" if output else summary, file=sys.stderr)
        return None
    show(result.warnings)
    return result
