"""Show how the vocabulary grows, and fit Heaps' law."""

from ...corpus import growth
from ..program import Argument, Arguments
from . import querying

EXAMPLE = "morph corpus growth news --plot growth.png"
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("--points", type=int, default=20, metavar="N", help="rows (default: 20)"),
    querying.PLOT,
)


def run(given: Arguments) -> int:
    report = growth(querying.corpus(given), points=given.points, plot=given.plot)
    return querying.show(given, report)
