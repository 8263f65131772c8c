"""Draw a balanced sample, and report the genres that fall short.

The default weights are for the genres news, columns, reviews, science, religion, hobbies,
information, fiction, nonfiction and humour.
"""

import sys

from ...corpus import TABLE_I, read_weights, sample
from .. import options
from ..program import Argument, Arguments
from . import querying

EXAMPLE = (
    "morph corpus sample library balanced.jsonl\n"
    "morph corpus sample news small.jsonl --weights weights.csv --texts 50 --words 2000 --join"
)
ARGUMENTS = (
    *querying.ARGUMENTS,
    Argument("extracts", metavar="FILE", help="for the extracts, as JSON Lines"),
    Argument("--weights", metavar="FILE", help="a table with the columns genre and weight"),
    Argument("--texts", type=int, default=500, metavar="N", help="default: 500"),
    Argument("--words", type=int, default=5000, metavar="N", help="in each text (default: 5000)"),
    Argument("--by", default="genre", metavar="FIELD", help="what is weighted (default: genre)"),
    Argument("--join", action="store_true", help="let several short documents make up a text"),
    Argument("--seed", type=int, default=0, metavar="N", help="default: 0"),
    options.ENCODING,
)


def run(given: Arguments) -> int:
    corpus = querying.corpus(given)
    weights = read_weights(given.weights, given.encoding) if given.weights else TABLE_I
    sources = corpus.whole().sql(
        "SELECT DISTINCT regexp_replace(source, ':[0-9]+$', '') AS file FROM documents"
    )
    inputs = [given.weights or "", *sources.column("file")]
    with options.output(given.extracts, [*corpus.files, *inputs]) as output:
        report = sample(
            corpus,
            output,
            weights,
            texts=given.texts,
            words=given.words,
            by=given.by,
            join=given.join,
            seed=given.seed,
        )
    if short := sum(report.column("short")):
        advice = "" if given.join else "; --join makes texts of short documents"
        print(
            f"warning: the sample is {short} of {given.texts} texts short{advice}", file=sys.stderr
        )
    return querying.show(given, report, given.extracts, *inputs)
