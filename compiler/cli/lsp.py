"""Run the language server for an editor, on standard input and output.

It gives diagnostics, definitions, hovers and completion for .morph, lexc, twolc and lexd files.
Without sources, it finds the grammar of each file that is opened.
"""

from fstlib.cli.program import Argument, Arguments

from ..lsp import serve
from . import compiling

EXAMPLE = "morphc lsp root.lexc stems.lexc rules.twol --without Dir/RL\nmorphc lsp"
_SOURCES, *_OPTIONS = compiling.ARGUMENTS
ARGUMENTS = (
    Argument("sources", **_SOURCES.settings | {"nargs": "*"}),
    *_OPTIONS,
    Argument("--stdio", action="store_true", help="changes nothing; some editors pass it"),
)


def run(given: Arguments) -> int:
    serve(given.sources, **compiling.settings(given))
    return 0
