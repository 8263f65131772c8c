"""An OpenFst transducer. OpenFst knows no flag diacritics, so they are eliminated."""

from fstlib import Morphology

from ..automata.alphabet import RESERVED
from ..automata.graph import Fst
from ..limits import MAX_STATES
from .labelled import Direction, Labelled


def to_fst(
    morphology: Morphology, direction: Direction = "analyze", *, max_states: int = MAX_STATES
) -> Fst:
    """The minimal transducer, with symbol tables, and sorted for composing from the left."""
    import pynini

    labelled = Labelled.of(morphology, direction, True, max_states).minimal(max_states)
    names = list(labelled.names)
    if RESERVED[0] not in names:  # OpenFst's usual name for nothing, unless a tag has taken it
        names[0] = RESERVED[0]
    table = pynini.SymbolTable("morphc")
    for number, name in enumerate(names):
        table.add_symbol(name, number)
    fst = labelled.graph.to_fst().arcsort("ilabel")
    return fst.set_input_symbols(table).set_output_symbols(table)
