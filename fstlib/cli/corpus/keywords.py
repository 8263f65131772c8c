"""List what an author or a genre uses more than the rest do."""

from ...corpus import keywords
from ..program import Argument, Arguments
from . import querying

EXAMPLE = (
    "morph corpus keywords novels --where author=Austen\n"
    "morph corpus keywords novels --where year=1900.. --against year=..1899"
)
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument(
        "--against",
        action="append",
        metavar="FIELD=VALUE",
        help="compare with these documents (default: all the others)",
    ),
    querying.unit("lemma"),
    querying.WORDS,
    querying.TOP,
    querying.min_count(5),
)


def run(given: Arguments) -> int:
    report = keywords(
        querying.corpus(given),
        given.unit,
        against=given.against and querying.chosen(given.corpus, given.against, "--against"),
        words=given.words,
        top=given.top,
        min_count=given.min_count,
    )
    return querying.show(given, report)
