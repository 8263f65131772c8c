"""The arguments and the output of the commands whose result is a `Report`."""

import os
from collections.abc import Iterable

from ..reports import FORMATS, Report
from . import options
from .program import Argument, Arguments, UsageError

ARGUMENTS = (
    Argument(
        "--format",
        choices=FORMATS,
        help="default: by the ending of --output, a table on a terminal, and else tsv",
    ),
    options.JSON,
    options.OUTPUT,
)
_ENDINGS = {".csv": "csv", ".json": "json", ".jsonl": "json"}


def show(given: Arguments, report: Report, inputs: Iterable[str] = ()) -> int:
    """`inputs` are the files that --output must not replace."""
    if given.json and given.format not in (None, "json"):
        raise UsageError("give --json or --format, not both")
    named = _ENDINGS.get(os.path.splitext(given.output or "")[1].lower())
    with options.output(given.output, inputs) as output:
        default = named or ("table" if output.isatty() else "tsv")
        report.write(output, "json" if given.json else given.format or default)
    return 0
