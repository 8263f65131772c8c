"""Language models: modified Kneser-Ney n-grams over words, lemmas, morphemes or letters.

`units` turns sentences of words into a model's units, and back. `estimation` counts them into a
`Trie` of probabilities, which `arpa` also reads and writes. A `LanguageModel` holds a trie for its
units, and one for the letters of units that it never saw. `prediction` searches it for words.
"""

from .model import LanguageModel, Perplexity
from .units import UNITS, read_sentences

__all__ = ["UNITS", "LanguageModel", "Perplexity", "read_sentences"]
