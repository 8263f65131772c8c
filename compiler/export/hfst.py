"""HFST's optimized-lookup format (Silfverberg and Lindén 2009, HFST runtime format).

After the headers and the symbols come two tables. `transitions` has, for each state, a record that
says whether it is final, and then its arcs by input, flags counting as nothing. A state that reads
more than one symbol also has a base in `index`, a double array: its finality stands at the base,
and the place of its arcs for symbol s at base + 1 + s. An arc's target is the base if there is one.
"""

import struct

import numpy as np

from fstlib import Morphology

from ..automata.arcs import Indexes, is_cyclic, ranges
from ..automata.graph import Graph
from ..limits import MAX_STATES
from .labelled import Direction, Labelled
from .tokenising import for_longest_match

_NO_SYMBOL, _NO_TARGET, _IN_TRANSITIONS = 0xFFFF, 0xFFFFFFFF, 1 << 31
_INDEX = np.dtype([("input", "<u2"), ("target", "<u4")])
_TRANSITION = [("input", "<u2"), ("output", "<u2"), ("target", "<u4")]
_CROWDED = 16  # slots of a state that would seldom fit between those of others


def to_hfst(
    morphology: Morphology,
    direction: Direction = "analyze",
    *,
    eliminate_flags: bool = False,
    max_states: int = MAX_STATES,
) -> bytes:
    """The content of a file for hfst-optimized-lookup, hfst-lookup and hfst-proc."""
    labelled = Labelled.of(morphology, direction, eliminate_flags, max_states)
    graph, silent = labelled.graph, labelled.is_silent
    if graph.looping(silent[graph.input] & silent[graph.output]).any():
        cause = "HFST's lookup would go round a cycle of flag diacritics for ever"
        labelled = Labelled.forced_flagless(morphology, direction, max_states, cause)
    labelled = for_longest_match(labelled)
    labelled.check_names("hfst", "\0")
    graph, weighted = labelled.graph, labelled.is_weighted
    symbols, readable = _symbols(labelled)
    numbers = np.zeros(len(labelled.names), np.int32)
    numbers[symbols] = np.arange(len(symbols))
    renumbered = graph.relabelled(numbers[graph.input], numbers[graph.output])
    index, transitions = _tables(renumbered, readable, len(symbols), weighted)
    empty = graph.input == 0
    endless = graph.looping(empty).any()
    properties = (
        weighted,
        False,  # deterministic
        False,  # deterministic on the input side
        False,  # minimal
        is_cyclic(graph),
        (empty & (graph.output == 0)).any(),
        empty.any(),
        endless,
        endless and graph.looping(empty & (graph.weight == 0)).any(),
    )
    kind = "HFST_OLW" if weighted else "HFST_OL"
    attributes = "\0".join(["version", "3.3", "type", kind, "name", direction, ""]).encode()
    sizes = readable, len(symbols), len(index), len(transitions), graph.size, len(graph.input)
    return b"".join(
        [
            struct.pack("<5sHx", b"HFST", len(attributes)),
            attributes,
            struct.pack("<2H13I", *sizes, *map(int, properties)),
            *(labelled.names[symbol].encode() + b"\0" for symbol in symbols),
            index.tobytes(),
            transitions.tobytes(),
        ]
    )


def _symbols(labelled: Labelled) -> tuple[list[int], int]:
    """The symbols in the file's order, and how many of the first ones HFST looks for in a word.

    It takes every other character for an unmentioned one, so open patterns need them all there.
    """
    readable = np.array([labelled.is_open and len(name) == 1 for name in labelled.names])
    readable[labelled.graph.input] = True
    alphabet = labelled.alphabet
    first = (readable & ~labelled.is_flag)[alphabet]
    return [0, *alphabet[first].tolist(), *alphabet[~first].tolist()], 1 + int(first.sum())


def _tables(
    graph: Graph, readable: int, symbol_count: int, weighted: bool
) -> tuple[np.ndarray, np.ndarray]:
    keys = graph.source.astype(np.int64) << 16 | graph.input * (graph.input < readable)
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    heads = graph.first[:-1] + np.arange(graph.size)  # of each state in `transitions`
    places = np.arange(len(keys)) + graph.source + 1  # of each arc, in that order

    runs = np.flatnonzero(np.diff(keys, prepend=-1))  # of arcs with one source and one input
    indexed = np.bincount(graph.source[runs], minlength=graph.size) > 1
    indexed[0] = True
    runs = runs[indexed[graph.source[runs]]]
    states, owners, inputs = np.flatnonzero(indexed), graph.source[runs], keys[runs] & 0xFFFF
    counts = np.bincount(owners, minlength=graph.size)[states]
    addresses = heads + _IN_TRANSITIONS
    addresses[states] = _bases(np.insert(inputs + 1, np.cumsum(counts) - counts, 0), counts + 1)

    index = np.empty(addresses[states].max() + symbol_count + 2, _INDEX)
    index["input"], index["target"] = _NO_SYMBOL, _NO_TARGET
    slots = addresses[owners] + 1 + inputs
    index["input"][slots], index["target"][slots] = inputs, places[runs] + _IN_TRANSITIONS
    ends = states[graph.is_final[states]]
    index["target"][addresses[ends]] = graph.final[ends].view(np.uint32) if weighted else 1

    fields = _TRANSITION + [("weight", "<f4")] * weighted
    transitions = np.zeros(graph.size + len(keys) + 1, fields)
    transitions["input"] = transitions["output"] = _NO_SYMBOL
    transitions["target"] = _NO_TARGET
    transitions["target"][heads[graph.is_final]] = 1
    transitions["input"][places] = graph.input[order]
    transitions["output"][places] = graph.output[order]
    transitions["target"][places] = addresses[graph.target[order]]
    if weighted:
        transitions["weight"][heads] = graph.final
        transitions["weight"][places] = graph.weight[order]
    return index, transitions


def _bases(offsets: Indexes, counts: Indexes) -> Indexes:
    """Bases at which the states' slots do not meet. The first state gets 0.

    Each has `counts` of the rising `offsets`. Crowded states stand end to end. The others all try a
    scattered base at once, the larger first, and those that meet a slot in use try again.
    """
    starts = np.cumsum(counts) - counts
    spans = offsets[starts + counts - 1] + 1
    crowded = counts >= _CROWDED
    crowded[0] = True
    bases: Indexes = np.cumsum(spans * crowded) - spans
    room = max(int(spans[crowded].sum()), 2 * len(offsets))
    free, taken = len(counts), -1
    claims = np.full(room + spans.max(), free, np.int32)
    members, owners = ranges(starts[crowded], counts[crowded])
    claims[bases[crowded][owners] + offsets[members]] = taken
    attempt = 0
    for fewest, most in (8, _CROWDED), (5, 8), (0, 5):
        waiting = np.flatnonzero(~crowded & (fewest <= counts) & (counts < most))
        while len(waiting):
            attempt += 1
            tried = (waiting * 2654435761 + attempt * 40503 * (waiting % 251 + 1)) % room
            members, owners = ranges(starts[waiting], counts[waiting])
            slots, claimants = tried[owners] + offsets[members], owners.astype(np.int32)
            np.minimum.at(claims, slots, claimants)
            won = claims[slots] == claimants
            placed = np.bincount(owners[~won], minlength=len(waiting)) == 0
            claims[slots[won]] = np.where(placed[owners[won]], taken, free)
            bases[waiting] = tried
            if placed.mean() < 0.1:
                more = int(counts[waiting].sum())
                room, claims = room + more, np.pad(claims, (0, more), constant_values=free)
            waiting = waiting[~placed]
    return bases
