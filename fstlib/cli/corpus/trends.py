"""List the words that rose most over time, or fell."""

from ...corpus import trends, units
from ..program import Argument, Arguments
from . import querying

EXAMPLE = "morph corpus trends novels --falling"
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("--falling", action="store_true", help="those that are being forgotten"),
    querying.unit("lemma", units.WHOLE),
    querying.PERIOD,
    querying.TOP,
    querying.min_count(5),
)


def run(given: Arguments) -> int:
    report = trends(
        querying.dated(given),
        given.unit,
        period=given.period,
        falling=given.falling,
        top=given.top,
        min_count=given.min_count,
    )
    return querying.show(given, report)
