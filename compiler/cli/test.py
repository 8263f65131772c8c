"""Compile a grammar and run its tests, without writing a file.

Those are `test` lines, the pair tests in a twolc file's comments, and YAML paradigm tests.
"""

from fstlib.cli.program import Arguments

from ..diagnostics import counted
from . import compiling

EXAMPLE = "morphc test english.morph\nmorphc test xyz.lexc xyz.twol nouns.yaml"
ARGUMENTS = compiling.ARGUMENTS


def run(given: Arguments) -> int:
    result = compiling.try_build(given, None, must_pass_tests=False, pair_tests=True)
    if result is None:
        return 1
    compiling.show(result.failures)
    failed = len(result.failures)
    print(f"{counted(result.tests, 'test')}: {result.tests - failed:,} passed, {failed:,} failed")
    return 1 if failed else 0
