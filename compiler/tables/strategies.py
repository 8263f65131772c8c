"""The tables of the two lookup strategies, and the choice between them."""

from collections.abc import Collection

import numpy as np

from ..automata.alphabet import END, OTHER
from ..automata.graph import Graph, Mask
from ..diagnostics import Fault
from ..kernel.subsets import OverBudget, SubsetBuilder
from .machine import Machine, Symbols

# These mirror fstlib/kernel/layout.pxd and the `Step` of kernel/subsets.py.
_MARGIN, _COPY = 32, 0x8000
_STATE = np.dtype(
    [("first", "<u8"), ("second", "<u8"), ("arcs", "<u4"), ("silent", "<u2"), ("looping", "<u2")]
)
_ARC = np.dtype(
    [("text", "<u4"), ("length", "<u2"), ("symbol", "<u2"), ("weight", "<f4"), ("target", "<u4")]
)
_STEP = np.dtype(
    [("symbol", "<u2"), ("copy", "<u2"), ("target", "<u4"), ("text", "<u4"), ("weight", "<f4")]
)


def lookup_tables(transducer: Graph, symbols: Symbols, budget: int) -> dict[str, bytes]:
    """Two-pass tables if they fit `budget` bytes, or else search tables.

    Flags, and cycles that read nothing, need a search too.
    """
    machine = Machine.of(transducer, symbols)
    if budget and not machine.flagged.any() and not machine.graph.looping(machine.silent).any():
        try:
            return _two_pass_tables(machine.spelt_out(), budget)
        except OverBudget:
            pass
    return _search_tables(machine.shortened().spelt_out(), None)


def listing_tables(
    generator: Graph, symbols: Symbols, bounded: Collection[str]
) -> dict[str, bytes]:
    """Search tables over whole tags. They mark the loops of tags that none of `bounded` bounds."""
    machine = Machine.of(generator, symbols).shortened().spelt_out(tags=False)
    limited = [number for number, name in enumerate(symbols.names) if name in bounded]
    inputs = machine.graph.input
    listed = (inputs == 0) | (inputs >= symbols.first_tag) | _in_further_words(machine)
    return _search_tables(machine, machine.graph.looping(listed & ~np.isin(inputs, limited)))


def _in_further_words(machine: Machine) -> Mask:
    """The arcs from a space that follows a tag onwards."""
    graph, symbols = machine.graph, machine.symbols
    space = symbols.names.index(" ") if " " in symbols.names else -1
    tagged = graph.reached(graph.input >= symbols.first_tag, along=machine.silent)
    spaces = (graph.input == space) & tagged[graph.source]
    return np.asarray(spaces | graph.reached(spaces, along=graph.input >= 0)[graph.source])


def _two_pass_tables(machine: Machine, budget: int) -> dict[str, bytes]:
    graph = machine.graph
    steps = np.empty(len(graph.input), _STEP)
    steps["symbol"], steps["target"], steps["weight"] = graph.input, graph.target, graph.weight
    steps["copy"] = graph.output == OTHER
    steps["text"] = np.where(steps["copy"], 0, graph.output)
    tables: dict[str, bytes] = SubsetBuilder(
        graph.first, steps.tobytes(), machine.texts, budget
    ).build(graph.start)
    return tables


def _search_tables(machine: Machine, looping: Mask | None) -> dict[str, bytes]:
    graph, silent = machine.graph, machine.silent
    numbers = np.arange(graph.size)  # the start becomes state 0
    numbers[[0, graph.start]] = graph.start, 0
    source, target = numbers[graph.source], numbers[graph.target]
    used, text_numbers = np.unique(graph.output, return_inverse=True)
    texts = [machine.texts[number] for number in used.tolist()]
    lengths = np.array([len(text) for text in texts], np.int64)
    silent_arcs = np.bincount(source[silent], minlength=graph.size + 1)
    if lengths.max(initial=0) >= _COPY or silent_arcs.max() > 0xFFFF:
        raise Fault(
            "a word has too long a stretch, or too many ways on, for which nothing is read", None
        )

    arcs = np.empty(len(source), _ARC)
    arcs["text"] = (np.cumsum(lengths) - lengths)[text_numbers]
    arcs["length"] = lengths[text_numbers] | (graph.output == OTHER) * _COPY
    arcs["symbol"], arcs["weight"], arcs["target"] = graph.input, graph.weight, target
    states = np.zeros(graph.size + 1, _STATE)
    states["arcs"][1:] = np.cumsum(np.bincount(source, minlength=graph.size))
    states["silent"] = silent_arcs
    if looping is None:
        states["first"][numbers], states["second"][numbers] = _look_ahead(graph, silent)
        looping = graph.looping(silent)
    states["looping"][source[looping]] = 1
    return {
        "states": states.tobytes(),
        "arcs": arcs[np.lexsort((graph.input, ~silent, source))].tobytes(),
        "strings": b"".join([bytes(_MARGIN), *texts, bytes(_MARGIN)]),
    }


def _look_ahead(graph: Graph, silent: Mask) -> tuple[np.ndarray, np.ndarray]:
    """For each state, a bit for each symbol that can be read next, and for each after that."""

    def spread(masks: np.ndarray) -> np.ndarray:
        found = np.zeros(graph.size, np.uint64)
        np.bitwise_or.at(found, graph.source[~silent], masks)
        source, target = graph.source[silent], graph.target[silent]
        while (behind := found[target] & ~found[source] != 0).any():
            np.bitwise_or.at(found, source[behind], found[target[behind]])
        return found

    first = spread(np.uint64(1) << (graph.input[~silent] % 64).astype(np.uint64))
    first[graph.is_final] = 1 << END  # after END comes END again
    return first, spread(first[graph.target[~silent]])
