"""Replace each word by its lemma.

The words may stand one a line or in running text, whose layout is kept. Unknown words are guessed.
"""

from ..morphology import load
from . import options, replacing
from .program import Arguments

EXAMPLE = "morph lemmatize -g tr geldiler\nmorph lemmatize -g en < story.txt"
ARGUMENTS = (*options.reading("TEXT"), options.EXACT)


def run(given: Arguments) -> int:
    grammar = load(given.grammar)
    return replacing.print_replaced(
        given, lambda text: grammar.lemmatize_text(text, given.exact), "lemma"
    )
