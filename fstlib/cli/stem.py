"""Replace each word by its key for search.

The words may stand one a line or in running text, whose layout is kept. Unknown words are guessed.
"""

from ..morphology import load
from . import options, replacing
from .program import Arguments

EXAMPLE = "morph stem -g tr kitapçılar\nmorph stem -g en < story.txt"
ARGUMENTS = options.reading("TEXT")


def run(given: Arguments) -> int:
    return replacing.print_replaced(given, load(given.grammar).stem_text, "stem")
