"""Printing a text with its words replaced, for `lemmatize` and `stem`."""

from collections.abc import Callable

from ..streams import texts
from ..text import Blocks
from . import options
from .program import Arguments


def print_replaced(given: Arguments, replace: Callable[[str], str], key: str) -> int:
    """`key` names the result in JSON."""
    with options.standard_output() as output:
        if given.json:
            from .printing import each_item, write_json

            each_item(
                given, output, lambda text: write_json(output, {"text": text, key: replace(text)})
            )
            return 0
        source = options.source(given, keep_line_ends=True)
        for text in texts(source) if isinstance(source, Blocks) else (f"{t}\n" for t in source):
            output.write(replace(text).encode(errors="surrogateescape"))
            output.flush()
    return 0
