"""The hot loops of lookup, in Cython's pure-Python mode. They run only when compiled.

`layout.pxd` names the records of the lookup tables. A `Query` holds one word as symbols, and
collects its results. A `Table` walks a transducer for that word: `TwoPass` where its tables fit,
`Search` otherwise. `Lookup` tries the word's other spellings, and hands the results to Python or
formats a block of lines. `Listing` enumerates a paradigm. None of the walks holds the GIL.

Tables come from a file, so every walk checks each index that it reads from one.
"""

import _imp
import os


def require_compiled(folder: str, module: str) -> None:
    if not os.path.exists(os.path.join(folder, module + _imp.extension_suffixes()[0])):
        raise ImportError(
            "fstlib's lookup engine is not compiled for this Python; in a checkout, run "
            "`pip install -e .`, or leave the checkout's folder to use an installed copy"
        )


require_compiled(__path__[0], "query")
