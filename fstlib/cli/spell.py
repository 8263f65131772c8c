"""Find and correct misspellings, by their context in each line.

It prints each mistake with its place and its suggestions, or with --fix the corrected text.
"""

from collections.abc import Iterator

from ..morphology import load
from ..reports import Report
from ..streams import texts
from ..text import Blocks
from . import options, reporting
from .program import Argument, Arguments, UsageError

EXAMPLE = (
    "morph spell -g tr kitapı geliyormusun\n"
    "morph spell -g en --fix -i draft.txt -o corrected.txt\n"
    "morph spell -g tr --restore 'cocugun gozu'"
)
ARGUMENTS = (
    *options.reading("TEXT")[:-1],
    Argument("--fix", action="store_true", help="print the text with the sure corrections"),
    Argument(
        "--restore", action="store_true", help="print it with only its letters' marks put back"
    ),
    *reporting.ARGUMENTS,
)


def run(given: Arguments) -> int:
    corrector = load(given.grammar).corrector
    source = options.source(given, keep_line_ends=True)
    pieces: Iterator[str] = (
        texts(source) if isinstance(source, Blocks) else (f"{t}\n" for t in source)
    )
    inputs = [given.input or "", given.grammar]
    if given.fix or given.restore:
        if given.json or given.format:
            raise UsageError("--fix and --restore print text, in no other format")
        with options.output(given.output, inputs) as output:
            for text in pieces:
                output.write(corrector.correct_text(text, given.restore).encode())
                output.flush()
        return 0
    rows, line, column = [], 1, 0
    for text in pieces:
        for part in text.splitlines(keepends=True):
            for found in corrector.check(part):
                first, *others = found.suggestions or [""]
                place = line, column + found.start + 1
                rows.append((*place, found.word, first or None, found.sure, ", ".join(others)))
            line, column = (line + 1, 0) if part[-1] in "\r\n" else (line, column + len(part))
    report = Report(("line", "column", "word", "suggestion", "sure", "others"), rows)
    return reporting.show(given, report, inputs)
