"""Loads and runs compiled grammars.

    >>> import fstlib
    >>> fstlib.load("tr").lemmatize("geldiler")
    'gel'

`load` maps a `.mfst` file (`container`) and returns a `Morphology`, whose methods walk the file's
lookup tables with the compiled loops of `kernel`. `facts` reads the grammar's metadata, and finds
the parts of an `Analysis`. `streams` answers a whole file on several threads, and `cli` is the
`morph` command. On a `Morphology` stand `tagging`, `spelling`, `ngrams`, `corpus`, `conflation` and
`classification`. Nothing here imports the compiler, so this package runs wherever Python does.
"""

from .errors import GrammarFileError, InputError, LimitError, MorphError, UnsupportedError
from .kernel.analysis import Analysis
from .morphology import Morphology, load

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "GrammarFileError",
    "InputError",
    "LimitError",
    "MorphError",
    "Morphology",
    "UnsupportedError",
    "load",
]
