"""List the words that go with a word, or the neighbours that go together."""

from ...corpus import collocations, units
from ...corpus.association import MEASURES
from ..program import Argument, Arguments
from . import querying

EXAMPLE = (
    "morph corpus collocations news karar --words content\n"
    "morph corpus collocations news --measure log_dice"
)
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("node", nargs="*", metavar="TERM", help="as for concordance (default: all pairs)"),
    querying.unit("lemma", units.WHOLE),
    Argument("--span", type=int, default=4, metavar="N", help="tokens on each side (default: 4)"),
    Argument("--measure", choices=MEASURES, default=MEASURES[0], help="to sort by"),
    querying.WORDS,
    querying.TOP,
    querying.min_count(5),
)


def run(given: Arguments) -> int:
    report = collocations(
        querying.corpus(given),
        " ".join(given.node) or None,
        given.unit,
        span=given.span,
        measure=given.measure,
        words=given.words,
        top=given.top,
        min_count=given.min_count,
    )
    return querying.show(given, report)
