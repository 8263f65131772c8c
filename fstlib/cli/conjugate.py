"""List every form of verbs, given as lemmas or in their citation form.

Piped, it prints `analysis TAB form`. A terminal gets the grammar's tables, if it has any.
An unknown verb is conjugated by its shape, with a warning. In a filter, commas separate
alternatives and `+` joins the parts of a compound value; a wrong value lists the right ones.
"""

from ..morphology import load
from . import listings
from .program import Argument, Arguments

EXAMPLE = """morph conjugate -g tr gelmek
morph conjugate -g tr görmek --tense past,progressive+past --person 1sg --voice active"""
CATEGORIES = ("tense", "person", "voice", "polarity")
ARGUMENTS = (
    *listings.arguments("VERB"),
    *(
        Argument(f"--{name}", metavar="VALUES", help=f"keep these values of {name}")
        for name in CATEGORIES
    ),
    Argument("--guess", action="store_true", help="conjugate an unknown verb (the default)"),
    Argument("--no-guess", action="store_true", help="refuse an unknown verb"),
)


def run(given: Arguments) -> int:
    grammar, choices = load(given.grammar), listings.choices(given, CATEGORIES)
    return listings.print_all(
        given,
        grammar,
        lambda verb: grammar.conjugate(verb, not given.no_guess, **choices),
        "verb",
        bool(choices),
    )
