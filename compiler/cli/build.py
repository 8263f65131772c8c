"""Compile a grammar into one file for `morph` and `fstlib`.

It reports every error and warning, and runs the grammar's tests. After an error nothing is written.
"""

from pathlib import Path

from fstlib.cli.program import Argument, Arguments

from . import compiling

EXAMPLE = "morphc build english.morph -o english.mfst\nmorphc build xyz.lexc xyz.twol -o xyz.mfst"
ARGUMENTS = (
    *compiling.ARGUMENTS,
    compiling.STRICT,
    Argument("-o", "--output", metavar="FILE", help="default: the first source's name, with .mfst"),
    Argument("--stemmer", action="store_true", help="leave out the stems: any string may be one"),
    Argument("--keep-going", action="store_true", help="write the file even if tests fail"),
)


def run(given: Arguments) -> int:
    output = given.output or f"{Path(given.sources[0]).resolve().stem}.mfst"
    result = compiling.try_build(
        given, output, must_pass_tests=not given.keep_going, stemmer=given.stemmer
    )
    if result is None:
        return 1
    compiling.show(result.failures)
    return 1 if result.failures else 0
