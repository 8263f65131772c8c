"""Compile a tagger's rules, such as `? VBZ -> not NNS`, for `morph tag --rules`."""

from pathlib import Path

from fstlib import load
from fstlib.cli import options
from fstlib.cli.program import Argument, Arguments

from ..tagging import compile_rules

EXAMPLE = (
    "morphc rules -g en mine.rules -o mine.mrules\nmorph tag -g en --rules mine.mrules story.txt"
)
ARGUMENTS = (
    Argument("sources", nargs="+", metavar="SOURCE"),
    options.GRAMMAR,
    Argument(
        "-m", "--model", metavar="FILE", help="whose tags they use (default: the shipped one)"
    ),
    Argument(
        "-o", "--output", metavar="FILE", help="default: the first source's name, with .mrules"
    ),
    options.ENCODING,
)


def run(given: Arguments) -> int:
    output = given.output or f"{Path(given.sources[0]).stem}.mrules"
    compile_rules(given.sources, load(given.grammar), given.model, output, encoding=given.encoding)
    return 0
