"""Tagging one sentence: its options, the constraints, the method's choice, and then the changes."""

from __future__ import annotations

import cython
from cython.cimports.fstlib.tagging.kernel.lemmas import Lemmas
from cython.cimports.fstlib.tagging.kernel.lexicon import Chooser, Lexicon, Option, Word
from cython.cimports.fstlib.tagging.kernel.matching import Program
from cython.cimports.fstlib.tagging.kernel.token import Token


@cython.cclass
class Decider:
    lexicon: Lexicon
    chooser: Chooser
    lemmas: Lemmas
    constraints: Program
    changes: Program

    def __init__(
        self,
        lexicon: Lexicon,
        chooser: Chooser,
        lemmas: Lemmas,
        constraints: Program | None,
        changes: Program | None,
    ) -> None:
        self.lexicon, self.chooser, self.lemmas = lexicon, chooser, lemmas
        self.constraints, self.changes = constraints, changes

    def decide(self, tokens: list[Token], close: float = 0, by_upos: bool = False) -> list[Token]:
        """Give each token its reading. A rival has over `close` times the chosen tag's odds."""
        token: Token
        words = []
        columns: list[list[Option]] = []
        for token in tokens:
            words.append(self.lexicon.word(token.form))
        shares: list[list[float]] | None = [] if close else None
        chosen = self._choose(words, columns, shares)
        for at in range(len(tokens)):
            token = tokens[at]
            token.reading = self.lemmas.reading(words[at], chosen[at])
            if shares and len(columns[at]) > 1:
                rival = _rival(columns[at], shares[at], chosen[at], close, by_upos)
                token.rival = None if rival is None else self.lemmas.reading(words[at], rival)
        return tokens

    def choices(self, forms: list[str]) -> list[tuple[Word, Option]]:
        words = [self.lexicon.word(form) for form in forms]
        return list(zip(words, self._choose(words, [], None), strict=True))

    @cython.cfunc
    def _choose(self, words: list, columns: list, shares: list | None) -> list:
        """Fills `columns` with the options that the constraints leave."""
        if not words:
            return []
        word: Word
        for word in words:
            columns.append(word.options)
        if self.constraints is not None:
            self.constraints.constrain(words, columns)
        chosen = self.chooser.choose(words, columns, shares)
        if self.changes is not None:
            self.changes.change(words, columns, chosen)
        return chosen


def _rival(
    options: list[Option], shares: list[float], chosen: Option, close: float, by_upos: bool
) -> Option | None:
    totals: dict[str, float] = {}
    best: dict[str, int] = {}
    for i in range(len(options)):
        tag = _tag(options[i], by_upos)
        totals[tag] = totals.get(tag, 0) + shares[i]
        if shares[i] > shares[best.setdefault(tag, i)]:
            best[tag] = i
    least = close * totals.pop(_tag(chosen, by_upos))
    second = max(totals, key=totals.__getitem__, default=None)
    return options[best[second]] if second is not None and totals[second] > least else None


@cython.cfunc
def _tag(option: Option, by_upos: cython.bint) -> str:
    return option.kind.upos if by_upos else option.kind.xpos or option.kind.upos
