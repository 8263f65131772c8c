"""The words of a grammar that are near a typed one (Oflazer's error-tolerant recognition).

The two-pass tables hold a deterministic acceptor of all words. A depth-first walk of it keeps a row
of the edit distance for each letter of its path, and turns back when no cell of the last two rows
is within the budget. So it finds any of Turkish's endless forms, and lists none of them.
"""

from __future__ import annotations

from array import array

import cython
from cython.cimports.fstlib.kernel.layout import CELL_BASE, CELL_FIELD, END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..errors import Costs

LONGEST = 60
"""Letters of a typed word that get suggestions."""

_WIDTH = cython.declare(cython.int, 64)
_STEPS = cython.declare(cython.int, 300_000)  # ends the walk of a grammar with an open pattern


@cython.final
@cython.cclass
class Walk:
    """One search. `symbols` has each letter's symbol and then its capital's, or 0."""

    _cells: cython.const[cython.ulonglong][::1]
    _symbols: cython.const[cython.int][::1]
    _replaced: cython.const[cython.float][::1]
    _omitted: cython.const[cython.float][::1]
    _letters: str
    _count: cython.int
    _size: cython.int
    _steps: cython.int
    _budget: cython.float
    _undoubled: cython.float
    _swapped: cython.float
    _at_start: cython.float
    _typed: cython.int[64]
    _path: cython.int[64]
    _added: cython.float[64]
    _rows: cython.float[4096]
    _found: dict

    def __init__(self, cells: memoryview, symbols: array[int], costs: Costs, word: str) -> None:
        if len(word) > LONGEST:
            raise ValueError("the word is too long")
        self._cells, self._symbols = cells, symbols
        self._letters, self._count, self._size = costs.letters, len(costs.letters), len(word)
        self._replaced, self._omitted = costs.replaced, costs.omitted
        self._undoubled, self._swapped, self._at_start = costs.undoubled, costs.swapped, costs.first
        self._rows[0] = 0
        for i, added in enumerate(costs.added(word)):
            self._typed[i] = costs.number(word[i])
            self._added[i] = added
            self._rows[i + 1] = self._rows[i] + self._added[i]

    def within(self, budget: cython.float) -> dict[str, float]:
        """Each word's cost. One that is known with a capital is there with `^` before it."""
        self._budget, self._found, self._steps = budget, {}, _STEPS
        self._go(0, 0, False)
        self._go(0, 0, True)
        return self._found

    @cython.cfunc
    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def _go(self, base: cython.size_t, depth: cython.int, capital: cython.bint) -> cython.int:
        size, end = self._size, cython.cast(cython.size_t, self._cells.shape[0])
        above: cython.p_float = self._rows + depth * _WIDTH
        row: cython.p_float = above + _WIDTH
        near: cython.bint = depth and above[size] <= self._budget
        if near and base + END < end and self._cells[base + END] & 0xFFFF == END:
            spelt = [self._letters[self._path[i]] for i in range(depth)]
            self._found["^" * capital + "".join(spelt)] = above[size]
        self._steps -= 1
        if depth + 2 >= _WIDTH or self._steps < 0:
            return 0
        for letter in range(self._count):
            symbol: cython.size_t = self._symbols[2 * letter + (capital and not depth)]
            if not symbol or base + symbol >= end or self._cells[base + symbol] & 0xFFFF != symbol:
                continue
            last: cython.int = self._path[depth - 1] if depth else -1
            omitted: cython.float = self._undoubled if letter == last else self._omitted[letter]
            extra: cython.float = 0 if depth else self._at_start
            row[0] = above[0] + omitted + extra
            least: cython.float = row[0]
            for i in range(size):
                typed: cython.int = self._typed[i]
                replaced: cython.float = self._replaced[letter * (self._count + 1) + typed]
                replaced += extra if replaced > 3 else 0
                cost: cython.float = min(above[i] + replaced, above[i + 1] + omitted + extra)
                cost = min(cost, row[i] + self._added[i])
                if i and typed == last and self._typed[i - 1] == letter:
                    cost = min(cost, above[i - 1 - _WIDTH] + self._swapped)
                if i and typed == letter:  # the next letter may complete a swap
                    least = min(least, above[i - 1] + self._swapped)
                row[i + 1] = cost
                least = min(least, cost)
            if least <= self._budget:
                self._path[depth] = letter
                self._go(self._cells[base + symbol] >> CELL_BASE & CELL_FIELD, depth + 1, capital)
        return 0
