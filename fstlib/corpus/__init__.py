"""A tagged corpus, and the statistics of a corpus linguist.

`build` reads documents (`sources`), tags them (`annotation`) and appends them to a folder of
Parquet files (`storage`). A `Corpus` is that folder, or the documents of it that `where` chose.
Every other function takes one, asks DuckDB, and returns a `Report`. They count the `units` of
words: forms, lemmas, tags, suffixes and so on.
"""

from .building import build
from .concordances import concordance
from .frequency import frequencies, keywords, summary
from .laws import growth, zipf
from .phrases import collocations, ngrams, terms
from .sampling import TABLE_I, read_weights, sample
from .selection import Corpus
from .timelines import history, loanwords, read_lemmas, trends

__all__ = [
    "TABLE_I",
    "Corpus",
    "build",
    "collocations",
    "concordance",
    "frequencies",
    "growth",
    "history",
    "keywords",
    "loanwords",
    "ngrams",
    "read_lemmas",
    "read_weights",
    "sample",
    "summary",
    "terms",
    "trends",
    "zipf",
]
