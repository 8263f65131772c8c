"""Numbering a grammar's symbols. The numbers are the labels of its transducers and its tables."""

import unicodedata
from collections.abc import Iterable, Mapping

from ..diagnostics import Fault
from ..limits import MAX_SYMBOLS
from ..model import BOUNDARY, FLAG, NOTHING

EPSILON, END, OTHER = range(3)
"""Nothing; the edge of a word; any character that the grammar never mentions."""

RESERVED = ("<eps>", "@_END_@", "@_IDENTITY_SYMBOL_@")
UNKNOWN = "@_UNKNOWN_SYMBOL_@"
"""Paired with itself, two different characters that the grammar never mentions."""


class Alphabet:
    """After the reserved symbols come characters, then longer symbols, then flag diacritics.

    Longer symbols keep the order of their first mention, with `^` tags last. Paradigms are listed
    in this order, so inflection comes as the grammar has it, and before derivation.
    """

    def __init__(self, symbols: Iterable[str], casing: Mapping[str, str]) -> None:
        self.casing = casing
        mentioned = dict.fromkeys(s for s in (*symbols, BOUNDARY) if s != RESERVED[OTHER])
        flags = [symbol for symbol in mentioned if FLAG.fullmatch(symbol)]
        longer = [s for s in mentioned if len(s) > 1 and not FLAG.fullmatch(s)]
        characters = {c for s in mentioned.keys() - {BOUNDARY, UNKNOWN, *flags} for c in s}
        for mark in sorted(filter(unicodedata.combining, characters)) * 2:  # words come in NFC
            characters |= {*"".join(unicodedata.normalize("NFC", c + mark) for c in characters)}
        characters |= {*"+^<", *(capital for c in characters for capital in self.capitals(c))}
        longer.sort(key=lambda symbol: symbol.startswith("^"))
        self.names = [*RESERVED, *sorted(characters), *longer, *flags]
        if len(self.names) > MAX_SYMBOLS:
            raise Fault(f"the grammar has more than MAX_SYMBOLS, {MAX_SYMBOLS:,} symbols", None)
        self.first_tag = len(RESERVED) + len(characters)
        self.first_flag = self.first_tag + len(longer)
        self.numbers = {name: number for number, name in enumerate(self.names)} | {NOTHING: EPSILON}
        self.boundary = self.numbers[BOUNDARY]

    def __len__(self) -> int:
        return len(self.names)

    def lower(self, character: str) -> str:
        return self.casing.get(character) or character.lower()[0]

    def capitals(self, symbol: str) -> list[str]:
        """The capitals whose lower case is this letter."""
        candidates = dict.fromkeys((symbol.upper(), *self.casing))
        return [c for c in candidates if len(c) == 1 and c != symbol and self.lower(c) == symbol]

    def with_capitals(self, symbol: str) -> list[int]:
        return [self.numbers[each] for each in (symbol, *self.capitals(symbol))]

    def spelt(self, numbers: Iterable[int]) -> str:
        """Symbols in the writer's notation."""
        special = {EPSILON: "", END: "", OTHER: "?", self.boundary: "+"}
        return "".join(special.get(n, self.names[n]) for n in numbers if n < self.first_flag)
