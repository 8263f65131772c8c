"""The language server behind `morphc lsp`.

`server` speaks the protocol, and is the only module that needs pygls. `membership` finds the
grammar that an opened file belongs to, and a `session` follows that grammar through its edits. It
reads the sources in this process, into an `outline` that `hovers` and `completions` answer from.
`notations` know each format's text, whole or half typed. Compiling happens in a `worker` process,
behind a `link` that can end it, and `examples` runs there. `findings` are diagnostics as they
travel, and `positions` maps their places to the editor's text.
"""

import os
from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any

from fstlib import MorphError
from fstlib.text import decoder

__all__ = ["serve"]


def serve(sources: Iterable[str | os.PathLike[str]] = (), **options: Any) -> None:
    """Answer an editor on standard input and output. The keywords are those of `Project`."""
    if find_spec("pygls") is None:
        raise MorphError("the language server needs pygls; get it with `pip install pygls`")
    decoder(options.get("encoding", "utf-8"))  # refuses an unknown one before an editor waits
    from .server import Server

    Server([os.fspath(source) for source in sources], options).run()
