"""The playground: a local page on which a grammar is edited and tried.

The page in `static/` keeps the unsaved texts and sends them with each question. `server` checks
who asks. A `Folder` says which files belong to the grammar, and loads and saves them, with
`spelling` for their bytes. Whatever compiles goes to a `Worker`, a process that can be killed, in
which `answers` runs.
"""

from .server import PORT, Playground
from .worker import MAX_SECONDS

__all__ = ["MAX_SECONDS", "PORT", "Playground"]
