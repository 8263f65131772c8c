"""The tables that say what each character and each flag diacritic means to a lookup."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from ..automata.alphabet import OTHER, RESERVED, Alphabet
from ..model import FLAG

# These mirror fstlib/kernel/layout.pxd.
_CHARACTER = np.dtype([("symbol", "<u2"), ("traits", "<u2"), ("plain", "<u4")])
_CAPITAL, _SPACE, _CURLY, _UNSTABLE, _FIRST_APART = 1, 2, 4, 8, 32

_COMMON = 0x2100  # the alphabets, and general punctuation
_HANGUL_JAMO = range(0x1100, 0x1200)  # the only letters that join the one before them


def character_table(alphabet: Alphabet) -> bytes:
    own = alphabet.names[len(RESERVED) : alphabet.first_tag]
    table = np.zeros(max(_COMMON, ord(own[-1]) + 1) + 1, _CHARACTER)
    table["symbol"], table["traits"] = OTHER, _UNSTABLE | _SPACE  # ask for a closer look
    codes = [*range(_COMMON), *map(ord, own)]
    table[codes] = [_describe(alphabet, chr(code)) for code in codes]
    _mark_apart(table["traits"], own)
    return table.tobytes()


def _mark_apart(traits: NDArray[np.uint16], own: list[str]) -> None:
    """Give a mark one bit in common with the letters that it does not join, while bits last."""
    letters = [c for c in own if not traits[ord(c)] & _UNSTABLE]
    bits: dict[tuple[int, ...], int] = {}
    for mark in (c for c in own if traits[ord(c)] & _UNSTABLE):
        apart = tuple(ord(c) for c in letters if unicodedata.is_normalized("NFC", c + mark))
        traits[[ord(mark), *apart]] |= bits.setdefault(apart, _FIRST_APART << len(bits) & 0xFFFF)


def _describe(alphabet: Alphabet, character: str) -> tuple[int, int, int]:
    plain = "'" if character == "’" else alphabet.lower(character)
    unstable = (
        unicodedata.category(character).startswith("M")
        or ord(character) in _HANGUL_JAMO
        or not unicodedata.is_normalized("NFC", character)
    )
    changed = (plain != character) * (_CURLY if plain == "'" else _CAPITAL)
    traits = changed | character.isspace() * _SPACE | unstable * _UNSTABLE
    return alphabet.numbers.get(character, OTHER), traits, ord(plain)


def flag_table(alphabet: Alphabet) -> NDArray[np.uint16]:
    """For each symbol: its operation as a letter, its feature and its value, or else zeros."""
    table = np.zeros((len(alphabet), 3), "<u2")
    features: dict[str, int] = {}
    values: dict[str | None, int] = {None: 0}
    for number, name in enumerate(alphabet.names):
        if flag := FLAG.fullmatch(name):
            operation, feature, value = flag.groups()
            table[number] = (
                ord(operation),
                features.setdefault(feature, len(features) + 1),
                values.setdefault(None if operation == "C" else value, len(values)),
            )
    return table
