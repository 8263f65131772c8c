"""Split a stemmer's classes by which of their words occur together in a corpus.

This is Xu and Croft's corpus-based stemming. The result is a table for `morph stem --table`.
"""

from ..conflation import METHODS, Settings, refine
from ..conflation.refining import DEFAULTS
from ..documents import files_in
from ..morphology import load
from . import options, reading, reporting
from .program import Argument, Arguments

EXAMPLE = (
    "morph refine -g en articles/ -o keys.tsv\n"
    "morph refine -g tr news.csv --method components --window 50 -o keys.tsv"
)


def _setting(name: str, help: str) -> Argument:
    default = getattr(DEFAULTS, name.replace("-", "_"))
    help = f"{help} (default: {default})"
    return Argument(f"--{name}", type=type(default), default=default, metavar="N", help=help)


ARGUMENTS = (
    Argument("paths", nargs="+", metavar="PATH", help="text files, folders, CSV, TSV, JSON Lines"),
    options.GRAMMAR,
    Argument(
        "--method",
        choices=METHODS,
        default=DEFAULTS.method,
        help="connected components, or the optimal partition of each (default: partition)",
    ),
    _setting("window", "words occur together if they are fewer places apart"),
    _setting("threshold", "a higher score joins two words in a component"),
    _setting("cost", "what the partition charges for each pair that stays together"),
    _setting("min-count", "a rarer word keeps its stem"),
    *reading.ARGUMENTS,
    *reporting.ARGUMENTS,
)


def run(given: Arguments) -> int:
    settings = Settings(given.method, given.window, given.threshold, given.cost, given.min_count)
    files = files_in(given.paths)
    texts = (document.text for document in reading.documents(given, files))
    table = refine(load(given.grammar), texts, settings, progress=True)
    return reporting.show(given, table.report(), [*files, given.grammar])
