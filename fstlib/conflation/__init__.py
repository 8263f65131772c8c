"""Corpus-based stemming, after Xu and Croft, "Corpus-based stemming using cooccurrence of word
variants" (1998).

A stemmer puts words into classes, and some of its classes mix topics. Words that belong together
also stand near each other in text. `cooccurrence` scores each pair of words in a class by that,
`partitions` splits a class by the scores, and `refining` joins the two. The result is a
`StemTable`, which `tables` saves, reads and runs.
"""

from .refining import METHODS, Settings, refine
from .tables import StemTable

__all__ = ["METHODS", "Settings", "StemTable", "refine"]
