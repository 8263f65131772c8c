"""Write a compiled grammar for other tools.

att       AT&T text, for hfst-txt2fst, foma's `read att` and others
openfst   an OpenFst binary with symbol tables, for pynini and the fst tools
fullform  every word with its analysis, one pair a line
"""

import os
import sys
from contextlib import AbstractContextManager
from typing import BinaryIO

from fstlib import Morphology, load
from fstlib.atomic import replacing
from fstlib.cli.options import GRAMMAR, standard_output
from fstlib.cli.program import Argument, Arguments, UsageError

from .. import export
from .compiling import positive

EXAMPLE = "morphc export -g tr --format att -o tr.att"
ARGUMENTS = (
    GRAMMAR,
    Argument("--format", required=True, choices=("att", "openfst", "fullform")),
    Argument(
        "--direction",
        choices=("analyze", "generate"),
        default="analyze",
        help="read words and write analyses (the default), or the reverse",
    ),
    Argument("-o", "--output", metavar="FILE", help="default: standard output"),
    Argument(
        "--max-length",
        type=positive,
        metavar="N",
        help="fullform: only words of up to N characters",
    ),
)


def run(given: Arguments) -> int:
    if given.max_length and given.format != "fullform":
        raise UsageError("--max-length goes with --format fullform")
    if given.output and os.path.realpath(given.output) == os.path.realpath(given.grammar):
        raise UsageError("the output would overwrite the grammar")
    morphology = load(given.grammar)
    target: AbstractContextManager[BinaryIO] = (
        replacing(given.output) if given.output else standard_output()
    )
    with target as file:
        if given.format == "att":
            file.writelines(line.encode() for line in export.att_lines(morphology, given.direction))
        elif given.format == "openfst":
            file.write(export.to_fst(morphology, given.direction).write_to_string())
        else:
            _write_forms(given, morphology, file)
    return 0


def _write_forms(given: Arguments, morphology: Morphology, file: BinaryIO) -> None:
    forms = export.FullForms(morphology, given.direction)
    length = given.max_length or forms.default_length()
    if length and not given.max_length:
        print(
            f"the language is infinite: listing the words of up to {length} characters; "
            "--max-length sets another bound",
            file=sys.stderr,
        )
    if forms.open_patterns:
        print("`?` is listed only for the characters that the grammar mentions", file=sys.stderr)
    forms.pairs(length, form_first=given.direction == "analyze").write_to(file)
