"""Count documents, tokens and types, and content and function words."""

from ...corpus import summary
from ..program import Argument, Arguments
from . import querying

EXAMPLE = "morph corpus summary news --by genre"
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("--by", metavar="FIELD", help="a row for each author, genre, year or other field"),
)


def run(given: Arguments) -> int:
    report = summary(querying.corpus(given), given.by)
    return querying.show(given, report)
