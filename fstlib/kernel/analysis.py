"""The type of a result. It is compiled because making one is half the time of a lookup."""

from __future__ import annotations

import cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts import Facts


class Analysis(str):
    """A reading of a word, such as `kitap+Noun+A3sg+Pnon+Acc`. Its parts are found when asked."""

    @property
    def weight(self) -> float:
        """The cost that the grammar gives it. The lower, the likelier."""
        return round(float(self._weight), 5)

    @property
    def guessed(self) -> bool:
        """Whether it comes from the guesser."""
        return bool(self._guessed)

    @property
    def lemma(self) -> str:
        """The lemma of the root."""
        return self._grammar().lemma(self)

    @property
    def pos(self) -> str | None:
        """The part of speech of the last derivation, such as `Noun`. None if there is no tag."""
        return self._grammar().pos(self)

    @property
    def tags(self) -> tuple[str, ...]:
        """The tags in order, without their `+`: `("Verb", "^DB", "Noun", "Inf1")`."""
        return self._grammar().tags(self)

    @property
    def features(self) -> dict[str, str]:
        """Its Universal Dependencies features, as far as the grammar's facts give them."""
        return self._grammar().features(self)

    def in_tagset(self, name: str) -> str | None:
        """Its tag in another tagset that the grammar's facts describe, such as `upos`."""
        return self._grammar().in_tagset(self, name)

    def _grammar(self) -> Facts:
        if self._facts is None:
            raise TypeError("an Analysis comes from Morphology.analyze or Morphology.paradigm")
        return self._facts

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (str(self), self._weight, self._guessed, self._facts)


def made(text: str, weight: cython.double, guessed: cython.bint, facts: object) -> Analysis:
    analysis: Analysis = Analysis.__new__(Analysis, text)
    analysis._weight = weight
    analysis._guessed = guessed
    analysis._facts = facts
    return analysis


def _restored(text: str, weight: float, guessed: bool, facts: object) -> Analysis:
    return made(text, weight, guessed, facts)
