"""Learning the CRF's weights, a sentence at a time, by AdaGrad with dropout.

Where a corpus says only some of what an analysis says, several options are right, and a step raises
the probability of all the right paths together. It also raises that of the right options without
their context, so that the scores by which `Field.narrow` goes can be trusted.
"""

from __future__ import annotations

import cython
from cython.cimports.fstlib.kernel.query import Buffer
from cython.cimports.fstlib.tagging.kernel.clues import CONTEXT_ROWS
from cython.cimports.fstlib.tagging.kernel.crf import BEAM, MARGIN, Field, Sums
from cython.cimports.fstlib.tagging.kernel.lexicon import OPTION_ROWS, WORD_ROWS, Kind, Option, Word
from cython.cimports.fstlib.tagging.kernel.trellis import Trellis
from cython.cimports.fstlib.tagging.kernel.weights import NO_COLUMN, UNIT, Weights
from cython.cimports.libc.math import exp, fabsf, lrintf, sqrtf
from cython.cimports.libc.string import memcpy, memset

State = cython.struct(weight=cython.float, slope=cython.float, squares=cython.float)

_DROPOUT = cython.declare(cython.uint, int(0.1 * 2**32))  # the chance that a clue is hidden
_ALONE = cython.declare(cython.float, 0.3)  # what the step without context counts
_TRACE = cython.declare(cython.float, 1e-3)  # a smaller slope is not worth adding
_RECENT = cython.declare(cython.uint, 1 << 20)
_ROWS = cython.declare(cython.int, WORD_ROWS + CONTEXT_ROWS)


@cython.cclass
class _Visitor:
    """Goes over the weights that an option or a link has."""

    @cython.cfunc
    def visit(
        self,
        rows: cython.p_uint,
        count: cython.int,
        kind: Kind,
        parts: cython.int,
        by: cython.float,
    ) -> cython.int:
        raise NotImplementedError

    @cython.cfunc
    def visit_own(self, rows: cython.p_uint, option: Option, by: cython.float) -> cython.int:
        self.visit(rows, WORD_ROWS, option.kind, option.kind.part_count, by)
        return self.visit(option.rows, OPTION_ROWS, option.kind, option.kind.part_count, by)

    @cython.cfunc
    def visit_link(self, before: Option, option: Option, by: cython.float) -> cython.int:
        rows = cython.declare(cython.uint[8])
        return self.visit(rows, before.link_rows(rows), option.kind, option.kind.context_parts, by)


@cython.cclass
class Collector(_Visitor):
    """Finds the parts that go with each clue in a right option. Its `Field` has no weights."""

    rows = cython.declare(dict, visibility="readonly")
    _memory: Buffer
    _recent: cython.p_ulonglong  # some of those found, which are quicker to look up here

    def __init__(self) -> None:
        self.rows, self._memory = {}, Buffer()
        memory = memset(self._memory.reserve(8 * _RECENT), 0, 8 * _RECENT)
        self._recent = cython.cast(cython.p_ulonglong, memory)

    def collect(self, field: Field, words: list[Word], right: list[list[bool]]) -> None:
        rows = cython.declare(cython.uint[32])
        casing = field.clues.casing(words)
        befores: list[Option] = field.clues.edge.options
        option: Option
        for at in range(len(words)):
            word: Word = words[at]
            options = [word.options[i] for i in range(len(word.options)) if right[at][i]]
            field.clues.find_context(words, at, casing, rows)
            for option in options:
                if len(word.options) > 1:
                    self.visit_own(word.rows, option, 1)
                    self.visit(rows, CONTEXT_ROWS, option.kind, option.kind.context_parts, 1)
                for before in befores:
                    self.visit_link(before, option, 1)
            befores = options
        for before in befores:
            self.visit_link(before, field.clues.edge.options[0], 1)

    @cython.cfunc
    def visit(
        self,
        rows: cython.p_uint,
        count: cython.int,
        kind: Kind,
        parts: cython.int,
        by: cython.float,
    ) -> cython.int:
        for i in range(count):
            row: list | None = None
            for part in range(parts):
                column: cython.uint = kind.parts[part]
                pair: cython.ulonglong = cython.cast(cython.ulonglong, rows[i]) << 16 | column
                if self._recent[rows[i] + column & _RECENT - 1] != pair:
                    self._recent[rows[i] + column & _RECENT - 1] = pair
                    if row is None:
                        row = self.rows.setdefault(rows[i], [])
                    row.append(column)
        return 0


@cython.cclass
class Learner(_Visitor):
    rate = cython.declare(cython.float, visibility="public")
    _weights: Weights
    _trellis: Trellis
    _memory: Buffer
    _touched: Buffer  # the cells that have a slope
    _rows: Buffer  # for each word of the sentence, its own rows and then those of its context
    _states: cython.pointer[State]
    _random: cython.uint

    def __init__(self, weights: Weights, seed: int) -> None:
        self._weights, self._trellis, self._random = weights, Trellis(), seed & 0xFFFFFFFF
        self._memory, self._touched, self._rows = Buffer(), Buffer(), Buffer()
        size: cython.size_t = cython.sizeof(State) * weights.size
        self._states = cython.cast(
            cython.pointer[State], memset(self._memory.reserve(size), 0, size)
        )

    def prune(self, least: cython.float) -> None:
        """Give up the weights that are nearer to zero than this. The others make up for them."""
        for at in range(self._weights.size):
            if fabsf(self._states[at].weight) < least:
                self._weights.cells[at].column, self._weights.cells[at].weight = NO_COLUMN, 0

    def learn(self, field: Field, words: list[Word], right: list[list[bool]]) -> None:
        """One step. `right` says of each option of each word whether it agrees with the corpus."""
        trellis = self._trellis
        trellis.begin(True)
        all_rows = cython.cast(cython.p_uint, self._rows.reserve(4 * _ROWS * len(words)))
        columns = [cython.cast(Word, each).options for each in words]
        columns.append(field.clues.edge.options)  # at both -1 and the end
        casing = field.clues.casing(words)
        first: cython.int = 0
        for at in range(len(columns)):
            start: cython.int = trellis.node_count
            if len(columns[at]) == 1:
                trellis.add(at, 0, 0, 0)
            else:
                rows = all_rows + _ROWS * at
                memcpy(rows, cython.cast(Word, words[at]).rows, 4 * WORD_ROWS)
                field.clues.find_context(words, at, casing, rows + WORD_ROWS)
                self._add_nodes(field, words[at], at, right[at], rows)
            field.join(trellis, first, start, columns[at - 1], columns[at], BEAM + 2, True)
            first = start
        trellis.weigh(False, -1)
        trellis.weigh(True, 1)
        nodes = trellis.nodes
        option: Option
        for i in range(1, trellis.node_count):
            if fabsf(nodes[i].share) > _TRACE and len(columns[nodes[i].position]) > 1:
                rows = all_rows + _ROWS * nodes[i].position
                option = columns[nodes[i].position][nodes[i].option]
                self.visit_own(rows, option, nodes[i].share)
                parts = option.kind.context_parts
                self.visit(rows + WORD_ROWS, CONTEXT_ROWS, option.kind, parts, nodes[i].share)
        for i in range(trellis.edge_count):
            edge = trellis.edges[i]
            if fabsf(edge.share) > _TRACE:
                source, target = nodes + edge.source, nodes + edge.target
                option = columns[target.position][target.option]
                self.visit_link(columns[source.position][source.option], option, edge.share)
        self._step()

    @cython.cfunc
    def _add_nodes(
        self, field: Field, word: Word, at: cython.int, right: list, rows: cython.p_uint
    ) -> None:
        for i in range(_ROWS):
            self._random = self._random * 1664525 + 1013904223
            if self._random < _DROPOUT:
                rows[i] = 0
        best = field.score_alone(word, rows)
        total: cython.double = 0
        right_total: cython.double = 1e-300
        option: Option
        for i in range(len(word.options)):
            odds = exp(cython.cast(Option, word.options[i]).score - best)
            total += odds
            right_total += odds if right[i] else 0
        sums = cython.declare(Sums)
        sums.filled = 0
        for i in range(len(word.options)):
            option = word.options[i]
            odds = exp(option.score - best)
            slope = _ALONE * ((odds / right_total if right[i] else 0) - odds / total)
            if fabsf(slope) > _TRACE:
                self.visit_own(rows, option, slope)
            if option.score >= best - MARGIN - 1 or right[i]:
                kind = option.kind
                score = field.shared(
                    rows + WORD_ROWS, CONTEXT_ROWS, kind, kind.context_parts, cython.address(sums)
                )
                node = self._trellis.add(at, i, 0, option.score + score)
                self._trellis.nodes[node].right = right[i]

    @cython.cfunc
    def visit(
        self,
        rows: cython.p_uint,
        count: cython.int,
        kind: Kind,
        parts: cython.int,
        by: cython.float,
    ) -> cython.int:
        """Add to the slope of each weight."""
        touched = cython.cast(cython.p_uint, self._touched.reserve(4 * count * parts))
        cells, states = self._weights.cells, self._states
        added: cython.int = 0
        for i in range(count):
            for part in range(parts):
                at: cython.uint = rows[i] + kind.parts[part]
                if cells[at].column == kind.parts[part]:
                    touched[added] = at
                    added += states[at].slope == 0
                    states[at].slope += by
        self._touched.size += 4 * added
        return 0

    @cython.cfunc
    def _step(self) -> None:
        touched = cython.cast(cython.p_uint, self._touched.data)
        for i in range(self._touched.size // 4):
            state = self._states + touched[i]
            state.squares += state.slope * state.slope
            state.weight += self.rate * state.slope / sqrtf(state.squares + 0.1)
            state.slope = 0
            self._weights.cells[touched[i]].weight = lrintf(max(-30, min(state.weight, 30)) * UNIT)
        self._touched.size = 0
