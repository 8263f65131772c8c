"""Eliminating flag diacritics: a state of the result is a state with the values of the features.

Flags are obeyed on the side that is read, as in a lookup, and erased from both. After
`@P.Case.Nom@` the states are copied with Case=Nom, and `@R.Case.Nom@` is an empty arc in that copy
and no arc in the others. A feature that nothing ahead can test is forgotten, so the copies join
again. The operations are those of Beesley and Karttunen, Finite State Morphology, chapter 7.
"""

import numpy as np
from numpy.typing import NDArray

from fstlib import LimitError, Morphology

from .arcs import Indexes, leaving
from .graph import Graph

ARCS_PER_STATE = 4
"""The budget of states allows this many arcs for each."""


class _Settings:
    """Numbers the settings of all features. One is an integer with a field of bits for each.

    A field is 0 if the feature is unset, twice its value, or one more if it is anything but that.
    """

    def __init__(self, flags: NDArray[np.uint16], live: NDArray[np.bool_]) -> None:
        self._flags: list[list[int]] = flags.tolist()
        self._width = int(flags[:, 2].max()).bit_length() + 1
        self._field = (1 << self._width) - 1
        self._kept = [
            sum(self._field << self._width * feature for feature in np.flatnonzero(row).tolist())
            for row in live
        ]
        self._settings, self._numbers = [0], {0: 0}

    def after(self, numbers: Indexes, symbols: Indexes, kinds: Indexes) -> Indexes:
        """The settings after these symbols, in states of these kinds; -1 where a flag fails."""
        pairs, pair = np.unique(symbols << 32 | kinds, return_inverse=True)
        steps, step = np.unique(numbers << 32 | pair, return_inverse=True)
        moves = pairs[steps & 0xFFFFFFFF]
        columns = (steps >> 32).tolist(), (moves >> 32).tolist(), (moves & 0xFFFFFFFF).tolist()
        return np.fromiter(map(self.step, *columns), np.int64, len(steps))[step]

    def step(self, number: int, symbol: int, kind: int) -> int:
        setting = self._settings[number]
        code, feature, value = self._flags[symbol]
        operation, shift, wanted = chr(code), self._width * feature, 2 * value
        current = setting >> shift & self._field
        if operation in "RD":
            if (current == wanted if value else current != 0) != (operation == "R"):
                return -1
        elif code:
            clashes = current == wanted + 1 if current % 2 else current not in (0, wanted)
            if operation == "U" and clashes:
                return -1
            setting ^= (current ^ (wanted + (operation == "N" and value > 0))) << shift
        setting &= self._kept[kind]
        if setting not in self._numbers:
            self._numbers[setting] = len(self._settings)
            self._settings.append(setting)
        return self._numbers[setting]


def are_obeyed(symbols: list[int], flags: NDArray[np.uint16]) -> bool:
    """Whether the flag diacritics among these symbols let a path through."""
    settings, number = _Settings(flags, np.ones((1, flags[:, 1].max() + 1), np.bool_)), 0
    return all((number := settings.step(number, symbol, 0)) >= 0 for symbol in symbols)


def eliminated(graph: Graph, morphology: Morphology, max_states: int) -> Graph:
    """The paths that the flags allow, without the flags."""
    flags = np.frombuffer(morphology.container["flags"], "<u2").reshape(-1, 3)
    kept, erased = allowed(graph, flags, max_states), np.arange(len(flags)) * (flags[:, 0] == 0)
    return kept.relabelled(erased[kept.input], erased[kept.output])


def allowed(graph: Graph, flags: NDArray[np.uint16], max_states: int) -> Graph:
    """The paths that the flags among their inputs allow."""
    is_flag = flags[:, 0] != 0
    kinds, live = _live_features(graph, flags)
    settings = _Settings(flags, live)
    # A new state's key is its setting and its old state. `seen` is sorted.
    seen = frontier = np.array([graph.start], np.int64)
    found: list[tuple[Indexes, Indexes, Indexes]] = []
    arc_count = 0
    while len(frontier):
        states = frontier & 0xFFFFFFFF
        arc_count += int((graph.first[states + 1] - graph.first[states]).sum())
        if len(seen) > max_states or arc_count > ARCS_PER_STATE * max_states:
            raise LimitError(
                "without its flag diacritics the transducer grows too large for the budget of "
                f"{max_states:,} states; --max-states raises it, and --format att keeps them"
            )
        arcs, owners = leaving(graph, states)
        symbols = np.where(is_flag[graph.input[arcs]], graph.input[arcs], 0).astype(np.int64)
        numbers, ahead = frontier[owners] >> 32, kinds[graph.target[arcs]]
        changing = (symbols != 0) | (ahead != kinds[states][owners])
        numbers[changing] = settings.after(numbers[changing], symbols[changing], ahead[changing])
        passed = numbers >= 0
        targets = (numbers << 32 | graph.target[arcs])[passed]
        found.append((frontier[owners[passed]], arcs[passed], targets))
        reached = np.unique(targets)
        places = np.searchsorted(seen, reached)
        new = seen[np.minimum(places, len(seen) - 1)] != reached
        frontier = reached[new]
        seen = np.insert(seen, places[new], frontier)
    sources, arcs, targets = map(np.concatenate, zip(*found, strict=True))
    return Graph.of(
        int(np.searchsorted(seen, graph.start)),
        graph.final[seen & 0xFFFFFFFF],
        np.searchsorted(seen, sources),
        graph.input[arcs],
        graph.output[arcs],
        np.searchsorted(seen, targets),
        graph.weight[arcs],
    ).trimmed()


def _live_features(graph: Graph, flags: NDArray[np.uint16]) -> tuple[Indexes, NDArray[np.bool_]]:
    """Each state's kind, and for each kind the features that may be tested before they are set."""
    operations, features = flags[:, 0], flags[:, 1].astype(np.uint64)
    kinds, words = np.zeros(graph.size, np.int64), []
    for word in range(int(features.max()) // 64 + 1):
        bits = (features // 64 == word).astype(np.uint64) << features % np.uint64(64)
        tested = bits * np.isin(operations, list(b"RDU"))
        passed = ~(bits * np.isin(operations, list(b"PNC")))
        live = np.zeros(graph.size, np.uint64)
        arcs = np.flatnonzero(tested[graph.input])
        while len(arcs):
            before, symbols = live.copy(), graph.input[arcs]
            ahead = tested[symbols] | live[graph.target[arcs]] & passed[symbols]
            np.bitwise_or.at(live, graph.source[arcs], ahead)
            arcs = np.flatnonzero((live != before)[graph.target])
        words.append(live)
        joint = kinds << 32 | np.unique(live, return_inverse=True)[1]
        _, examples, kinds = np.unique(joint, return_index=True, return_inverse=True)
    rows = np.stack([each[examples] for each in words], axis=1).astype("<u8").view(np.uint8)
    return kinds, np.unpackbits(rows, axis=1, bitorder="little").astype(np.bool_)
