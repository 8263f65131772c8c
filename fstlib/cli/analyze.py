"""Give the analyses of words, likeliest first.

Piped, it prints `word TAB analysis` for each, `+?` for none, and an empty line after each word.
"""

from ..morphology import load
from . import options
from .program import Arguments

EXAMPLE = "morph analyze -g tr kitaplarımızdan\nmorph analyze -g en --json < words.txt"
ARGUMENTS = (*options.reading("WORD"), options.GUESS, options.EXACT)


def run(given: Arguments) -> int:
    grammar = load(given.grammar)
    if options.is_piped(given):
        with options.standard_output() as output:
            grammar.answer(options.source(given), output, "analyze", given.guess, given.exact)
        return 0
    from .printing import Describer, print_results, styled_analysis

    keys = "word", "analyses"
    print_results(given, grammar.analyze, keys, for_json=Describer(), for_terminal=styled_analysis)
    return 0
