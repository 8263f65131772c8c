"""The arguments and the messages that `build` and `test` share."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fstlib import Morphology, load
from fstlib.cli.options import ENCODING
from fstlib.cli.program import Argument, Arguments
from fstlib.morphology import SHIPPED

from ..building import Build, build
from ..diagnostics import CompileError, Diagnostic, counted
from ..limits import MAX_STATES
from . import positive

if TYPE_CHECKING:
    from ..workbench import Project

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
STRICT = Argument("--strict", action="store_true", help="make every warning an error")


def settings(given: Arguments) -> dict[str, Any]:
    """The keywords for `build` or a `Project`."""
    return {
        "encoding": given.encoding,
        "max_states": given.max_states,
        "without": given.without or (),
        "resolve": given.resolve,
        "boundaries": given.boundary or (),
        "direction": given.direction,
    }


def project(given: Arguments, sources: Sequence[str] = ()) -> "Project":
    from ..workbench import Project

    return Project(sources or given.sources, **settings(given))


def split(sources: str) -> list[str]:
    return [sources] if os.path.exists(sources) else sources.split(",")


def morphology(given: Arguments, sources: list[str]) -> Morphology:
    """Of a compiled file, a shipped grammar, or sources, which may lose words or fail tests."""
    first, *others = sources
    if not others and (first.endswith(".mfst") or (first in SHIPPED and not os.path.exists(first))):
        return load(first)
    return project(given, sources).draft().morphology


def show(diagnostics: Sequence[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print(diagnostic.render(colour=sys.stderr.isatty()), end="\n\n", file=sys.stderr)


def totals(diagnostics: Sequence[Diagnostic]) -> str:
    errors = sum(each.severity == "error" for each in diagnostics)
    return f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"


def try_build(given: Arguments, output: str | None, **more: Any) -> Build | None:
    """Build, and show the errors and warnings."""
    try:
        result = build(given.sources, output, strict=given.strict, **settings(given), **more)
    except CompileError as error:
        show(error.diagnostics)
        summary = totals(error.diagnostics)
        print(f"{summary}; {output} was not written" if output else summary, file=sys.stderr)
        return None
    show(result.warnings)
    return result
