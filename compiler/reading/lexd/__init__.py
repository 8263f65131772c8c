"""Apertium's lexd language, read into the grammar model as plain entries and continuations.

`characters` hides comments and finds the letters that carry marks. `syntax` parses one line with
Lark, by `lexd.lark`, into the parts that `script` defines, `hints` explains a syntax error, and
`blocks` gathers the lines of a file. `patterns` then writes each pattern out: `variants` hands its
tags down, `columns` selects entries and keeps the mentions of a lexicon in step, and `regexes` does
the entries between slashes. They draw `paths`, which become lexicons. `names` checks what a mention
refers to, and `slips` has the warnings.
"""

from ...diagnostics import Fault, Report
from ...model import ROOT, Grammar
from ...source import Source, Span
from .blocks import read_script
from .patterns import Translation
from .slips import Slips, check_script

__all__ = ["read_lexd"]


def read_lexd(source: Source, text: str, grammar: Grammar, report: Report) -> None:
    """Add the lexicons of `text`, which is the source's own with any of its lines blanked."""
    errors, slips = report.errors, Slips()
    script = read_script(source, text, report, slips)
    translation = Translation(script, report, slips)
    try:
        if ROOT in grammar.lexicons:
            label = "a grammar has one lexd file and no other lexicons; join the files into one"
            raise Fault("words already start in another file", Span(source, 0, 0), label)
        lexicons = translation.lexicons()
    except Fault as fault:
        report.add(fault.diagnostic)
    if report.errors == errors:
        grammar.lexicons |= lexicons
        check_script(script, translation.fruitful, slips)
    else:
        grammar.unread |= {"lexicon", ROOT}
    slips.report(report)
