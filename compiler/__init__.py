"""The compiler: from source files to a file that `fstlib` runs.

    >>> import morphc
    >>> morphc.build("grammars/examples/english.morph", "english.mfst")

Data flows one way. `reading` parses sources into the grammar `model`. `automata` compiles that to
OpenFst transducers, `checks` looks in them for what would be silently wrong, `tables` makes lookup
tables from them, and `sections` gathers the compiled file. `building` runs these steps, `stemmer`
takes a grammar's stems out, and `export` writes the result for other tools. `tagging` compiles a
tagger's rules. The names below are imported on first use, so that the command can explain a
missing pynini.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .diagnostics import CompileError, Diagnostic
from .source import Source

if TYPE_CHECKING:
    from .building import Build, build
    from .tagging import compile_rules

__all__ = ["Build", "CompileError", "Diagnostic", "Source", "build", "compile_rules"]


def __getattr__(name: str) -> Any:
    if name in ("Build", "build"):
        return getattr(import_module(".building", __name__), name)
    if name == "compile_rules":
        return import_module(".tagging", __name__).compile_rules
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
