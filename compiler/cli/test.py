"""Compile a grammar and run its tests, without writing a file.

Those are `test` lines, the pair tests in a twolc file's comments, and YAML paradigm tests.
"""

import sys
import time

from fstlib.cli.program import Argument, Arguments

from ..diagnostics import CompileError, counted
from ..workbench import Draft
from ..workbench.watching import drafts
from . import compiling

EXAMPLE = "morphc test --watch english.morph\nmorphc test xyz.lexc xyz.twol nouns.yaml"
ARGUMENTS = (
    *compiling.ARGUMENTS,
    compiling.STRICT,
    Argument("--watch", action="store_true", help="test again whenever a source changes"),
)


def run(given: Arguments) -> int:
    project = compiling.project(given)
    if not given.watch:
        draft = project.draft()
        passed = _test(draft)
        return 0 if _check(draft, given.strict) and passed else 1
    for draft in drafts(project):
        if sys.stdout.isatty():
            print("\x1b[H\x1b[2J", end="")
        print(time.strftime("[%H:%M:%S]"), flush=True)
        _test(draft)  # before the checks, which take longer
        _check(draft, given.strict)
        print(f"watching {counted(len(draft.files), 'file')}", flush=True)
    return 0


def _test(draft: Draft) -> bool:
    try:
        outcomes = draft.outcomes
    except CompileError as error:
        compiling.show([each for each in error.diagnostics if each not in draft.diagnostics])
        return False
    failures = [failure for _, failure in outcomes if failure]
    compiling.show(failures)
    passed = len(outcomes) - len(failures)
    print(
        f"{counted(len(outcomes), 'test')}: {passed:,} passed, {len(failures):,} failed", flush=True
    )
    return not failures


def _check(draft: Draft, strict: bool) -> bool:
    found = [each.as_error() if strict else each for each in draft.diagnostics]
    compiling.show(found)
    if failed := any(each.severity == "error" for each in found):
        print(compiling.totals(found), file=sys.stderr)
    return not failed
