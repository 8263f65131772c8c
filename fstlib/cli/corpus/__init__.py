"""Build a tagged corpus, and count, search and sample it."""

from ..program import Program

PROGRAM = Program(
    "morph corpus",
    __name__,
    "Build a tagged corpus, and count, search and sample it.",
    "morph corpus build -g tr news articles.csv\nmorph corpus frequencies news --top 20",
    (
        *("build", "summary", "frequencies", "growth", "zipf", "concordance", "ngrams"),
        *("collocations", "terms", "keywords", "history", "trends", "loanwords", "sample", "sql"),
    ),
)
