"""A compiled grammar for other tools: AT&T text, an OpenFst binary, or a list of all forms."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pynini

from fstlib import Morphology, UnsupportedError
from fstlib.container import Container, pack
from fstlib.kernel.listing import Lister, Listing
from fstlib.kernel.search import Search
from fstlib.limits import MAX_WORD_LENGTH

from .automata.alphabet import OTHER, RESERVED
from .automata.graph import Graph
from .tables.machine import Symbols
from .tables.strategies import listing_tables

Direction = Literal["analyze", "generate"]
DEFAULT_FORMS = 1_000_000
"""An infinite language is listed up to the greatest length that keeps it within this many pairs."""


def transducer(morphology: Morphology, name: str) -> Graph:
    """The OpenFst transducer `analyze`, `generate` or `segment`, or the same after `guess.`."""
    return Graph.from_bytes(morphology.container[f"{name}.fst"])


def _minimal(morphology: Morphology, direction: Direction) -> Graph:
    return transducer(morphology, direction).minimal(1 << 30)


def to_fst(morphology: Morphology, direction: Direction = "analyze") -> pynini.Fst:
    """With symbol tables, and sorted for composing from the left."""
    table = pynini.SymbolTable("morphc")
    for number, name in enumerate(morphology.facts.symbols):
        table.add_symbol(name, number)
    fst = _minimal(morphology, direction).to_fst().arcsort("ilabel")
    return fst.set_input_symbols(table).set_output_symbols(table)


def att_lines(morphology: Morphology, direction: Direction = "analyze") -> Iterator[str]:
    """AT&T text with HFST's names for the special symbols, and weights if there are any."""
    graph, facts = _minimal(morphology, direction), morphology.facts
    special = {RESERVED[0]: "@0@"}
    names = [special.get(name, name).replace(" ", "@_SPACE_@") for name in facts.symbols]
    numbers = np.arange(graph.size)  # the start becomes state 0, and comes first
    numbers[[0, graph.start]] = graph.start, 0
    graph = Graph.of(
        0,
        graph.final[numbers],
        numbers[graph.source],
        graph.input,
        graph.output,
        numbers[graph.target],
        graph.weight,
    )
    weighted = graph.weight.any() or graph.final[graph.is_final].any()

    def cost(weight: float) -> str:
        return f"\t{weight:.7g}\n" if weighted else "\n"

    columns = graph.source, graph.target, graph.input, graph.output, graph.weight
    for source, target, input, output, weight in zip(*(c.tolist() for c in columns), strict=True):
        yield f"{source}\t{target}\t{names[input]}\t{names[output]}{cost(weight)}"
    if OTHER in graph.input:  # "any other" is relative to the symbols that a reader has seen
        for unseen in np.setdiff1d(
            range(len(RESERVED), facts.first_tag), [graph.input, graph.output]
        ):
            yield f"0\t{graph.size}\t{names[unseen]}\t{names[unseen]}{cost(0)}"
    for state in np.flatnonzero(graph.is_final).tolist():
        yield f"{state}{cost(graph.final[state])}"


class FullForms:
    """The full-form lexicon: every pair of an analysis and a form, in the order of the analyses.

    `open_patterns` says that entries with `?` match characters which cannot be listed.
    """

    def __init__(self, morphology: Morphology, direction: Direction = "analyze") -> None:
        facts = morphology.facts
        if direction in facts.refusals:
            raise UnsupportedError(facts.refusals[direction])
        graph = transducer(morphology, direction)
        graph = graph.inverted() if direction == "analyze" else graph
        self.open_patterns = OTHER in graph.input
        graph = graph.keeping(graph.input != OTHER).trimmed()
        self.infinite = bool(graph.looping(np.ones(len(graph.input), np.bool_)).any())
        tables = listing_tables(
            graph, Symbols(list(facts.symbols), facts.first_tag, facts.first_flag), ()
        )
        sections = {f"list.{part}": data for part, data in tables.items()}
        data = pack(sections | {"flags": morphology.container["flags"].tobytes()})
        self._lister = Lister(Search(Container(data, "the list of forms"), "list"), facts, {})

    def pairs(self, max_length: int | None = None, form_first: bool = False) -> Listing:
        """Those whose form has at most `max_length` characters; by default, `default_length`."""
        return Listing(self._lister, None, (), max_length or self.default_length(), form_first)

    def default_length(self) -> int | None:
        """None for a finite language, which is listed whole."""
        if not self.infinite:
            return None
        length = 1
        while (
            length < MAX_WORD_LENGTH
            and self.pairs(length + 1).count(DEFAULT_FORMS) <= DEFAULT_FORMS
        ):
            length += 1
        return length
