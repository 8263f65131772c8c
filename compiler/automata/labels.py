"""The labels of the lexicon's acceptor: each stands for one position of an entry, or for a mark."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model import NOTHING, Use
from .alphabet import Alphabet
from .graph import Ints


class Columns(NamedTuple):
    """By label: its symbol on each side, its weight, and the restriction that it marks."""

    analysis: Ints
    lexical: Ints
    weight: NDArray[np.float32]
    uses: dict[Use, NDArray[np.bool_]]


class Labels(dict[tuple[str, str] | float | Use, int]):
    """Numbers each pair of symbols, weight and restriction when it is first asked for."""

    def __init__(self, alphabet: Alphabet) -> None:
        super().__init__({(NOTHING, NOTHING): 0})
        self.alphabet = alphabet

    def __missing__(self, key: tuple[str, str] | float | Use) -> int:
        self[key] = len(self)
        return self[key]

    def columns(self) -> Columns:
        numbers = self.alphabet.numbers
        pairs = [key if isinstance(key, tuple) else (NOTHING, NOTHING) for key in self]
        analysis, lexical = np.array([(numbers[a], numbers[b]) for a, b in pairs], np.int32).T
        weight = np.array([key if isinstance(key, float) else 0 for key in self], np.float32)
        return Columns(
            analysis, lexical, weight, {use: np.array([key is use for key in self]) for use in Use}
        )
