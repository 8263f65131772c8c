"""List every inflected form of lemmas, of any part of speech.

Piped, it prints `analysis TAB form`. A terminal gets the grammar's tables, if it has any.
"""

from ..morphology import load
from . import listings, options
from .program import Argument, Arguments

EXAMPLE = "morph paradigm -g tr ev --pos Noun"
ARGUMENTS = (
    *listings.arguments("LEMMA"),
    options.GUESS,
    Argument("--pos", help="one part of speech, as Noun"),
)


def run(given: Arguments) -> int:
    grammar, choices = load(given.grammar), listings.choices(given)
    return listings.print_all(
        given,
        grammar,
        lambda lemma: grammar.paradigm(lemma, given.pos, given.guess, **choices),
        "lemma",
        bool(choices),
    )
