"""Replace each word by its lemma.

The words may stand one a line or in running text, whose layout is kept. Unknown words are guessed.
"""

from ..morphology import load
from ..streams import texts
from ..text import Blocks
from . import options
from .printing import each_item, write_json
from .program import Arguments

EXAMPLE = "morph lemmatize -g tr geldiler\nmorph lemmatize -g en < story.txt"
ARGUMENTS = (*options.reading("TEXT"), options.EXACT)


def run(given: Arguments) -> int:
    grammar = load(given.grammar)

    def as_json(text: str) -> None:
        write_json(output, {"text": text, "lemma": grammar.lemmatize_text(text, given.exact)})

    with options.standard_output() as output:
        if given.json:
            each_item(given, output, as_json)
            return 0
        source = options.source(given)
        for text in texts(source) if isinstance(source, Blocks) else (f"{t}\n" for t in source):
            output.write(grammar.lemmatize_text(text, given.exact).encode(errors="surrogateescape"))
            output.flush()
    return 0
