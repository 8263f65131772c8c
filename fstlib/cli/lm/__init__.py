"""Train and use n-gram language models of words, lemmas, morphemes or letters."""

from ..program import Program

PROGRAM = Program(
    "morph lm",
    __name__,
    __doc__,
    "morph lm train -g tr --unit morpheme news.txt -o news.mlm\nmorph lm next news.mlm 'Bu sabah'",
    ("train", "perplexity", "next", "fill", "convert"),
)
