"""Train a tagger for a grammar, in the tagset of a corpus.

A corpus is CoNLL-U, a sentence a line of word/TAG, or a word, a tab and its tag on each line.
"""

import sys

from ..morphology import load
from ..tagging.corpora import read_corpus
from ..tagging.models import METHODS
from ..tagging.training import TAGSETS, train
from . import options
from .program import Argument, Arguments

EXAMPLE = (
    "morph train -g en brown.txt -o brown.mtag\n"
    "morph train -g mine.mfst --method hmm --tagset upos train.conllu -o mine.mtag"
)
ARGUMENTS = (
    Argument("corpora", nargs="+", metavar="CORPUS"),
    options.GRAMMAR,
    Argument("-o", "--output", metavar="FILE", required=True, help="the model, as NAME.mtag"),
    Argument("--method", choices=METHODS[:-1], default="crf", help="default: crf"),
    Argument("--tagset", choices=TAGSETS, default="both", help="of CoNLL-U's two (default: both)"),
    Argument(
        "--learn-features",
        action="store_true",
        help="learn the corpus's features too, which otherwise follow from the analysis",
    ),
    Argument(
        "--also",
        action="append",
        metavar="CORPUS",
        help="learn from this too, though its conventions differ",
    ),
    Argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same file"),
    Argument("--credits", default="", metavar="TEXT", help="the corpus's makers and its licence"),
    options.ENCODING,
)


def run(given: Arguments) -> int:
    grammar = load(given.grammar)
    with options.output(given.output, [*given.corpora, *(given.also or ()), given.grammar]) as file:
        model = train(
            grammar,
            [each for path in given.corpora for each in read_corpus(path, given.encoding)],
            given.method,
            tagset=given.tagset,
            learn_features=given.learn_features,
            others=[read_corpus(path, given.encoding) for path in given.also or ()],
            seed=given.seed,
            credits=given.credits,
            progress=True,
        )
        file.write(model.to_bytes())
    tags = len(model.card["xpos"] or model.card["upos"])
    print(f"{given.output}: {tags:,} tags, from {model.card['words']:,} words", file=sys.stderr)
    return 0
