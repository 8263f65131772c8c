"""A compiled grammar for other tools.

`labelled` reads a transducer out of the compiled file and names its symbols as HFST and foma do.
`tokenising` makes up for the way in which those tools cut their input into symbols. `att`,
`openfst`, `hfst` and `foma` each write one format, and `fullform` lists the words.
"""

from .att import att_lines
from .foma import to_foma
from .fullform import DEFAULT_FORMS, FullForms
from .hfst import to_hfst
from .labelled import Direction, transducer
from .openfst import to_fst

__all__ = [
    "DEFAULT_FORMS",
    "Direction",
    "FullForms",
    "att_lines",
    "to_foma",
    "to_fst",
    "to_hfst",
    "transducer",
]
