"""Fit Zipf's law, and plot it."""

from ...corpus import zipf
from ..program import Arguments
from . import querying

EXAMPLE = "morph corpus zipf news --unit lemma --plot zipf.png"
ARGUMENTS = (*querying.ARGUMENTS, querying.unit("form"), querying.PLOT)


def run(given: Arguments) -> int:
    report = zipf(querying.corpus(given), given.unit, plot=given.plot)
    return querying.show(given, report)
