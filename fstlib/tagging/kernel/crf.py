"""A conditional random field (Lafferty, McCallum and Pereira) over the options of a sentence.

A weight belongs to a clue and a part: see `clues`. An option's score is the sum over its word's
clues and its own parts, and a link's the same with clues from the option before. What a word scores
alone is worked out once, when it is first met, and its hopeless options are dropped then.
"""

from __future__ import annotations

import cython
from cython.cimports.fstlib.tagging.kernel.clues import CONTEXT_ROWS, Clues
from cython.cimports.fstlib.tagging.kernel.crf import BEAM, MARGIN, Sums
from cython.cimports.fstlib.tagging.kernel.lexicon import (
    OPTION_ROWS,
    WORD_ROWS,
    Chooser,
    Kind,
    Option,
    Word,
)
from cython.cimports.fstlib.tagging.kernel.trellis import Trellis
from cython.cimports.libc.math import INFINITY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PRIOR = cython.declare(cython.float, 0.4)  # what a unit of the grammar's weight counts at first


class Field(Chooser):
    def __init__(self, clues: Clues) -> None:
        self.clues, self.weights = clues, clues.weights

    def prepare(self, word: Word) -> Any:
        self.clues.find_own(word)
        if self.weights is not None and len(word.options) > 1:
            self.score_alone(word, word.rows)

    def score_alone(self, word: Word, rows: cython.p_uint) -> cython.float:
        """Set the score of each option, with these rows for the word's. Returns the best."""
        sums = cython.declare(Sums)
        sums.filled = 0
        best: cython.float = -INFINITY
        option: Option
        for option in word.options:
            kind = option.kind
            score = self.shared(rows, WORD_ROWS, kind, kind.part_count, cython.address(sums))
            for part in range(kind.part_count):
                score += self.weights.total(option.rows, OPTION_ROWS, kind.parts[part])
            option.score = score - _PRIOR * min(option.cost, 12)
            best = max(best, option.score)
        return best

    def shared(
        self,
        rows: cython.p_uint,
        count: cython.int,
        kind: Kind,
        parts: cython.int,
        sums: cython.pointer[Sums],
    ) -> cython.float:
        """The sum over some rows and a kind's first parts, which other kinds may have too."""
        score: cython.float = 0
        for part in range(parts):
            column: cython.uint = kind.parts[part]
            slot: cython.uint = column & 63
            if not (sums.filled >> slot & 1 and sums.columns[slot] == column):
                sums.filled |= cython.cast(cython.ulonglong, 1) << slot
                sums.columns[slot] = column
                sums.totals[slot] = self.weights.total(rows, count, column)
            score += sums.totals[slot]
        return score

    def narrow(self, word: Word) -> Any:
        option: Option
        least: cython.float = -INFINITY
        for option in word.options:
            least = max(least, option.score - MARGIN)
        kept = []
        for option in word.options:
            if option.score >= least:
                kept.append(option)
        word.options = kept

    def fill(self, trellis: Trellis, words: list, columns: list) -> cython.bint:
        rows = cython.declare(cython.uint[32])
        sums = cython.declare(Sums)
        casing = self.clues.casing(words)
        first: cython.int = 0
        befores: list = self.clues.edge.options
        option: Option
        for at in range(len(words)):
            column: list = columns[at]
            start: cython.int = trellis.node_count
            if len(column) == 1:
                trellis.add(at, 0, 0, 0)
            else:
                self.clues.find_context(words, at, casing, rows)
                sums.filled = 0
                for i in range(len(column)):
                    option = column[i]
                    parts = option.kind.context_parts
                    score = self.shared(
                        rows, CONTEXT_ROWS, option.kind, parts, cython.address(sums)
                    )
                    trellis.add(at, i, 0, option.score + score)
            self.join(trellis, first, start, befores, column, BEAM, False)
            first, befores = start, column
        last = trellis.add(len(words), 0, 0, 0)
        self.join(trellis, first, last, befores, self.clues.edge.options, BEAM, False)
        return True

    def join(
        self,
        trellis: Trellis,
        first: cython.int,
        start: cython.int,
        befores: list,
        column: list,
        beam: cython.float,
        keeps_right: cython.bint,
    ) -> cython.int:
        """Link the nodes from `first` to those from `start`, as far as both are within the beam."""
        nodes, end = trellis.nodes, trellis.node_count
        if end - first == 2:  # every path takes this link
            return trellis.link(first, start, 0)
        least_before: cython.double = -INFINITY
        least: cython.float = -INFINITY
        for source in range(first, start):
            least_before = max(least_before, nodes[source].best - beam)
        for target in range(start, end):
            least = max(least, nodes[target].own - beam - 2)
        sums = cython.declare(Sums)
        rows = cython.declare(cython.uint[8])
        for source in range(first, start):
            if nodes[source].best >= least_before or (keeps_right and nodes[source].right):
                count = cython.cast(Option, befores[nodes[source].option]).link_rows(rows)
                sums.filled = 0
                for target in range(start, end):
                    if nodes[target].own >= least or (keeps_right and nodes[target].right):
                        kind = cython.cast(Option, column[nodes[target].option]).kind
                        parts = kind.context_parts
                        score = self.shared(rows, count, kind, parts, cython.address(sums))
                        trellis.link(source, target, score)
        return 0
