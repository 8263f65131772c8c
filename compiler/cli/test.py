"""Compile a grammar and run its `test` lines, without writing a file."""

from fstlib.cli.program import Arguments

from ..diagnostics import counted
from . import compiling

EXAMPLE = "morphc test english.morph"
ARGUMENTS = compiling.ARGUMENTS


def run(given: Arguments) -> int:
    result = compiling.try_build(given, None, must_pass_tests=False)
    if result is None:
        return 1
    compiling.show(result.failures)
    failed = len(result.failures)
    print(f"{counted(result.tests, 'test')}: {result.tests - failed:,} passed, {failed:,} failed")
    return 1 if failed else 0
