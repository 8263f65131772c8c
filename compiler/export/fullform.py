"""The list of all words with their analyses."""

from contextlib import suppress

import numpy as np

from fstlib import LimitError, Morphology, UnsupportedError
from fstlib.container import Container, pack
from fstlib.kernel.listing import Lister, Listing
from fstlib.kernel.search import Search
from fstlib.limits import MAX_WORD_LENGTH

from ..automata.alphabet import OTHER, UNKNOWN
from ..automata.arcs import followed, is_cyclic
from ..automata.flags import eliminated
from ..automata.graph import Graph
from ..limits import MAX_STATES
from ..tables.machine import Symbols
from ..tables.strategies import listing_tables
from .labelled import Direction, transducer

DEFAULT_FORMS = 1_000_000
"""An infinite language is listed up to the greatest length that keeps it within this many pairs."""


class FullForms:
    """The full-form lexicon: every pair of an analysis and a form, in the order of the analyses.

    `open_patterns` says that entries with `?` match characters which cannot be listed.
    """

    def __init__(
        self,
        morphology: Morphology,
        direction: Direction = "analyze",
        *,
        max_states: int = MAX_STATES,
    ) -> None:
        facts = morphology.facts
        if direction in facts.refusals:
            raise UnsupportedError(facts.refusals[direction])
        graph = transducer(morphology, direction)
        graph = _turned(graph, facts.first_flag) if direction == "analyze" else graph
        unlisted = [OTHER, facts.symbol_numbers.get(UNKNOWN, OTHER)]
        open_arcs = np.isin(graph.input, unlisted) | np.isin(graph.output, unlisted)
        self.open_patterns = bool(open_arcs.any())
        graph = graph.keeping(~open_arcs).trimmed()
        if is_cyclic(graph) and (graph.input >= facts.first_flag).any():
            with suppress(LimitError):  # flags may bound a cycle; the lister obeys any that stay
                graph = eliminated(graph, morphology, max_states)
        if graph.looping((graph.input == 0) & (graph.output == 0)).any():
            graph = Graph.from_fst(graph.to_fst().rmepsilon())
        self.infinite = is_cyclic(graph)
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


def _turned(graph: Graph, first_flag: int) -> Graph:
    """Inverted, but with the same flags on the side that is read. A flag gets an arc of its own."""
    flagged = graph.input >= first_flag
    written = np.where(graph.output >= first_flag, 0, graph.output)
    split = np.flatnonzero(flagged & (written != 0))
    sides = np.where(flagged, graph.input, written), np.where(flagged, 0, graph.input)
    return followed(graph.relabelled(*sides), split, written[split])
