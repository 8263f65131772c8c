"""List the noun phrases that are likeliest to be terms, by their C-value."""

from ...corpus import terms
from ..program import Argument, Arguments
from . import querying

EXAMPLE = "morph corpus terms news --where genre=economy"
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("--longest", type=int, default=4, metavar="N", help="words in a term (default: 4)"),
    querying.TOP,
    querying.min_count(5),
)


def run(given: Arguments) -> int:
    report = terms(
        querying.corpus(given), longest=given.longest, top=given.top, min_count=given.min_count
    )
    return querying.show(given, report)
