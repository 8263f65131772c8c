"""List every form of verbs, given as lemmas or in their citation form.

Piped, it prints `analysis TAB form`. A terminal gets the grammar's tables, if it has any.
"""

from ..morphology import load
from . import listings
from .program import Arguments

EXAMPLE = "morph conjugate -g tr gelmek"
ARGUMENTS = listings.arguments("VERB")


def run(given: Arguments) -> int:
    grammar = load(given.grammar)
    return listings.print_all(
        given, grammar, lambda verb: grammar.conjugate(verb, given.guess), "verb"
    )
