"""foma's binary format, which is gzipped text: properties, symbols, and a line for each arc.

An arc's line is `upper lower target`, without `lower` if the two are equal. The first line of a
state has its number before that and its finality after. flookup reads the lower side.
"""

import numpy as np
from isal import isal_zlib

from fstlib import Morphology, UnsupportedError

from ..automata.alphabet import UNKNOWN
from ..automata.arcs import is_cyclic
from ..automata.graph import Graph
from ..limits import MAX_STATES
from ..model import FLAG
from .labelled import EPSILON, IDENTITY, Direction, Labelled
from .tokenising import for_longest_match, with_clusters

_FIXED = (EPSILON, UNKNOWN, IDENTITY)  # the other symbols follow in the order of their bytes
_MAX_SYMBOLS = 1 << 15
_NO, _YES, _NOT_KNOWN = range(3)
_CYCLIC, _UNCOUNTED = -1, -3  # in place of the number of paths
_GZIP = 31


def to_foma(
    morphology: Morphology,
    direction: Direction = "analyze",
    *,
    eliminate_flags: bool = False,
    max_states: int = MAX_STATES,
) -> bytes:
    """The content of a file for flookup and `load stack`. The format has no weights."""
    labelled = Labelled.of(morphology, direction, eliminate_flags, max_states)
    if cause := _misread_flags(labelled):
        labelled = Labelled.forced_flagless(morphology, direction, max_states, cause)
    labelled = with_clusters(for_longest_match(labelled))
    labelled.check_names("foma", "\0\n")
    graph = labelled.graph
    known = {labelled.names[symbol] for symbol in labelled.alphabet.tolist()} | {EPSILON}
    if labelled.is_open:
        known.add(IDENTITY)  # foma reads every unmentioned character as this one
    numbers = {name: n for n, name in enumerate([*_FIXED, *sorted(known - set(_FIXED))])}
    if len(numbers) > _MAX_SYMBOLS:
        raise UnsupportedError(
            f"the foma format holds {_MAX_SYMBOLS:,} symbols, and this grammar has {len(numbers):,}"
        )
    labels = np.array([numbers.get(name, 0) for name in labelled.names], np.int32)
    count, lines = _lines(graph.relabelled(labels[graph.output], labels[graph.input]), len(numbers))
    cyclic = is_cyclic(graph)
    properties = (
        2,  # sides
        len(graph.input),
        graph.size,
        count + 1,
        np.count_nonzero(graph.is_final),
        _CYCLIC if cyclic else _UNCOUNTED,
        _NO,  # deterministic
        _NO,  # trimmed
        _NO,  # minimal
        _NO,  # free of empty arcs
        _NO if cyclic else _YES,  # free of cycles
        _NOT_KNOWN,  # complete
        direction,
    )
    symbols = "".join(f"{number} {name}\n" for name, number in numbers.items() if name in known)
    head = (
        f"##foma-net 1.0##\n##props##\n{' '.join(map(str, properties))}\n"
        f"##sigma##\n{symbols}##states##\n"
    )
    text = b"".join([head.encode(), lines, b"-1 -1 -1 -1 -1\n##end##\n"])
    return isal_zlib.compress(text, 1, _GZIP)


def _misread_flags(labelled: Labelled) -> str | None:
    """After `@N.F.x@`, foma stops at `@D.F.y@`, where HFST and our lookup go on."""
    used = np.flatnonzero(labelled.is_flag & labelled.is_used).tolist()
    flags = [flag for symbol in used if (flag := FLAG.fullmatch(labelled.names[symbol]))]
    for negating in (flag for flag in flags if flag[1] == "N"):
        for flag in flags:
            if flag[1] == "D" and flag[2] == negating[2] and flag[3] not in (None, negating[3]):
                return f"foma gives {flag[0]} another meaning after {negating[0]}"
    return None


def _lines(graph: Graph, symbol_count: int) -> tuple[int, bytes]:
    """Their number and their text. Fields are padded with zero bytes, which go at the end."""
    states, symbols = _numerals(graph.size), _numerals(symbol_count)
    state, symbol = states.dtype, symbols.dtype
    fields = "source", "upper", "lower", "target", "final"
    record = np.dtype(list(zip(fields, (state, symbol, symbol, state, "S2"), strict=True)))
    arcless = np.flatnonzero(np.diff(graph.first) == 0)  # these get a line with -1 for an arc

    def column(values: np.ndarray) -> np.ndarray:
        return np.insert(values, graph.first[arcless], -1)

    heads = graph.first[:-1] + np.searchsorted(arcless, np.arange(graph.size))
    lines = np.zeros(len(graph.input) + len(arcless), record)
    upper, lower = column(graph.input), column(graph.output)
    lines["source"][heads] = states[:-2]
    lines["upper"] = symbols[upper]
    lines["lower"] = symbols[np.where(upper == lower, -2, lower)]
    lines["target"] = states[column(graph.target)]
    lines["final"][heads] = np.where(graph.is_final, b"1 ", b"0 ")
    text = lines.view(np.uint8).reshape(len(lines), -1)
    text[:, -3] = ord("\n")  # in place of the space after the last field
    text[heads, -3], text[heads, -1] = ord(" "), ord("\n")
    return len(lines), lines.tobytes().translate(None, b"\0")


def _numerals(count: int) -> np.ndarray:
    """Each number below `count` and a space, padded in front. Item -1 is -1, and -2 is empty."""
    width = max(len(str(count)), 2) + 1
    digits = np.zeros((count + 2, width), np.uint8)
    for place in range(width - 1):
        unit = 10**place
        cycle = np.repeat(np.frombuffer(b"0123456789", np.uint8), min(unit, count))
        digits[:count, -2 - place] = np.resize(cycle, count)
        digits[: min(unit, count) if place else 0, -2 - place] = 0
    digits[:count, -1] = ord(" ")
    digits[-1, -3:] = list(b"-1 ")
    return digits.view(f"V{width}")[:, 0]
