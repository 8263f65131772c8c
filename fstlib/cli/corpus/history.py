"""Show a word's first use, rise and decline."""

from ...corpus import history
from ..program import Argument, Arguments
from . import querying

EXAMPLE = "morph corpus history novels mektep okul --period 10 --plot school.png"
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("queries", nargs="+", metavar="WORD", help="as for concordance; quote a phrase"),
    querying.PERIOD,
    querying.PLOT,
)


def run(given: Arguments) -> int:
    report = history(querying.dated(given), given.queries, period=given.period, plot=given.plot)
    return querying.show(given, report)
