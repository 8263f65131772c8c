"""The arguments and the messages that `build` and `test` share."""

import sys
from collections.abc import Sequence

from fstlib.cli.options import ENCODING
from fstlib.cli.program import Argument, Arguments

from ..building import Build, build
from ..diagnostics import CompileError, Diagnostic, counted
from ..limits import MAX_STATES


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


ARGUMENTS = (
    Argument(
        "sources", nargs="+", metavar="SOURCE", help="a .morph file, or a folder with main.morph"
    ),
    ENCODING,
    Argument(
        "--max-states",
        type=positive,
        default=MAX_STATES,
        metavar="N",
        help=f"the budget for any automaton on the way (default: {MAX_STATES:,})",
    ),
)


def show(diagnostics: Sequence[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print(diagnostic.render(colour=sys.stderr.isatty()), end="\n\n", file=sys.stderr)


def try_build(
    given: Arguments, output: str | None, must_pass_tests: bool, stemmer: bool = False
) -> Build | None:
    """Build, and show the errors and warnings."""
    try:
        result = build(
            given.sources,
            output,
            encoding=given.encoding,
            max_states=given.max_states,
            must_pass_tests=must_pass_tests,
            stemmer=stemmer,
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
