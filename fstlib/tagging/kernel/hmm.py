"""A hidden Markov model of trigrams, searched with a beam, as in TnT (Brants 2000).

A state is a tag together with whether its word has a capital. A node of the trellis stands for an
option and the state before it. An option's own score is the logarithm of P(tag | word) / P(tag).
"""

from __future__ import annotations

import cython
from cython.cimports.fstlib.tagging.kernel.lexicon import Chooser, Option, Word
from cython.cimports.fstlib.tagging.kernel.trellis import Trellis
from cython.cimports.fstlib.tagging.kernel.weights import Weights, mix
from cython.cimports.libc.math import INFINITY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

EDGE = 0  # the state on both sides of a sentence
NO_STATE = 0xFFFF  # in the key of a shorter history
_BEAM = cython.declare(cython.float, 6.9)  # a path is dropped at a thousandth of the best


def state_of(label: int, form: str) -> int:
    return _state(label, form)


@cython.cfunc
@cython.inline
def _state(label: cython.int, form: str) -> cython.int:
    return 1 + 2 * label + (len(form) > 0 and form[0].isupper())


@cython.cclass
class Trigrams(Chooser):
    """A row of `weights` is a history, with the logarithm of each state that has followed it."""

    weights: Weights
    weigh: Any
    _no_state: cython.uint

    def __init__(self, weights: Weights, weigh: Callable[[Word], None]) -> None:
        self.weights, self.weigh, self._no_state = weights, weigh, NO_STATE

    @cython.ccall
    def prepare(self, word: Word) -> Any:
        self.weigh(word)

    @cython.ccall
    def narrow(self, word: Word) -> Any:
        """Context tells only labels apart, so the best option of each is enough."""
        best: dict[int, Option] = {}
        option: Option
        for option in word.options:
            if option.score > best.setdefault(option.kind.label, option).score:
                best[option.kind.label] = option
        word.options = list(best.values())

    @cython.cfunc
    @cython.final
    @cython.exceptval(check=False)
    def follows(self, history: cython.uint, state: cython.uint) -> cython.float:
        """`history` has the last state in its low half, and the one before in its high half."""
        weights, none = self.weights, self._no_state
        if state >= weights.columns:
            return -20
        return (
            weights.at(weights.row(mix(history >> 16, history & 0xFFFF)), state)
            or weights.at(weights.row(mix(none, history & 0xFFFF)), state)
            or weights.at(weights.row(mix(none, none)), state)
            or -20
        )

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def fill(self, trellis: Trellis, words: list, columns: list) -> cython.bint:
        first: cython.int = 0
        for at in range(len(words)):
            start: cython.int = trellis.node_count
            least: cython.double = -INFINITY
            for source in range(first, start):
                least = max(least, trellis.nodes[source].best - _BEAM)
            column: list = columns[at]
            for i in range(len(column)):
                option: Option = column[i]
                state: cython.uint = _state(option.kind.label, cython.cast(Word, words[at]).plain)
                target: cython.int = -1
                for source in range(first, start):  # those of one option stand together
                    if trellis.nodes[source].best >= least:
                        history: cython.uint = trellis.nodes[source].state
                        pair: cython.int = history << 16 | state
                        if target < 0 or trellis.nodes[target].state != pair:
                            target = trellis.add(at, i, pair, option.score)
                        trellis.link(source, target, self.follows(history, state))
            first = start
        target = trellis.add(len(words), 0, 0, 0)
        for source in range(first, target):
            trellis.link(source, target, self.follows(trellis.nodes[source].state, 0))
        return True
