"""Making a transducer read its input as lookup gets it: in NFC, and letter by letter."""

import unicodedata
from collections.abc import Iterator

import numpy as np

from ..kernel import acceptors
from .alphabet import OTHER, Alphabet
from .graph import Graph
from .regular import dense
from .stages import Stage


def readable(transducer: Graph, alphabet: Alphabet, max_states: int) -> Graph:
    present = np.flatnonzero(np.bincount(transducer.input)).tolist()
    longer = [n for n in present if alphabet.first_tag <= n < alphabet.first_flag]
    if OTHER in present and longer:
        transducer = _unspelt(transducer, longer, alphabet, max_states)
    if joined := list(_joined(present, alphabet)):
        transducer = _composing(joined, alphabet).composed(transducer).trimmed()
    return transducer


def _unspelt(transducer: Graph, longer: list[int], alphabet: Alphabet, max_states: int) -> Graph:
    """Where any letter may stand, the letters of a longer symbol must be read as that symbol."""
    symbols, limit = range(OTHER, alphabet.first_flag), max_states
    spellings = acceptors.one_of(())
    for name in (alphabet.names[n] for n in longer):
        for cut in (cut for cut in range(1, len(name)) if name[:cut] in alphabet.numbers):
            pieces = [acceptors.one_of([alphabet.numbers[s]]) for s in (name[:cut], *name[cut:])]
            spellings = acceptors.either(spellings, acceptors.sequence(pieces, limit), limit)
    anything = acceptors.any_of(symbols)
    spelt = acceptors.sequence([anything, spellings, anything], limit)
    table = dense(acceptors.without(anything, spelt, limit), symbols)
    stage = Stage.over([(symbol, symbol) for symbol in symbols], [table], alphabet, max_states)
    return stage.apply(transducer.ending().inverted()).inverted()


def _joined(present: list[int], alphabet: Alphabet) -> Iterator[tuple[int, list[int]]]:
    """Each character that is a letter and a mark which the transducer reads, with those two."""
    for mark in (n for n in present if unicodedata.combining(alphabet.names[n][0])):
        for base in range(OTHER + 1, alphabet.first_tag):
            both = unicodedata.normalize("NFC", alphabet.names[base] + alphabet.names[mark])
            if len(both) == 1 and both in alphabet.numbers:
                yield alphabet.numbers[both], [base, mark]


def _composing(joined: list[tuple[int, list[int]]], alphabet: Alphabet) -> Graph:
    """It reads each such character as its parts too, of which the first may be one itself."""
    rows = joined + [
        (whole, [*parts, mark])
        for whole, (base, mark) in joined
        for own, parts in joined
        if own == base
    ]
    arcs = [(0, symbol, symbol, 0) for symbol in range(OTHER, len(alphabet))]
    size = 1
    for whole, parts in rows:
        states = [0, *range(size, size + len(parts) - 1), 0]
        arcs += [(states[i], whole * (not i), part, states[i + 1]) for i, part in enumerate(parts)]
        size += len(parts) - 1
    return Graph.of(0, np.arange(size) == 0, *np.array(arcs).T)
