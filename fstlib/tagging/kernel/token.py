"""What the tagger returns: a word in its place, and the reading chosen for it."""

from __future__ import annotations

import cython
from cython.cimports.fstlib.tagging.kernel.token import untrack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...kernel.analysis import Analysis


class Reading:
    """All that is said of a word. `feats` is as in CoNLL-U. A field that has no value is empty."""

    def __init__(
        self, analysis: Analysis | None, lemma: str, upos: str, xpos: str, feats: str
    ) -> None:
        self.analysis, self.lemma = analysis, lemma
        self.upos, self.xpos, self.feats = upos, xpos, feats

    def __reduce__(self) -> tuple[object, ...]:
        return Reading, (self.analysis, self.lemma, self.upos, self.xpos, self.feats)

    def __repr__(self) -> str:
        return f"Reading{self.__reduce__()[1]!r}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reading) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())


class Token:
    """A word of a sentence, which is `text[start:end]`.

    It is `joined` if it goes on from the word before in one written token, as n't does.
    `rival` is the second reading of a close call.
    """

    def __init__(
        self,
        form: str,
        start: int = 0,
        end: int = 0,
        joined: bool = False,
        space_after: bool = True,
        reading: Reading | None = None,
        rival: Reading | None = None,
    ) -> None:
        self.form, self.start, self.end = form, start, end
        self.joined, self.space_after = joined, space_after
        self.reading, self.rival = reading, rival

    @property
    def analysis(self) -> Analysis | None:
        """None if neither the grammar nor its guesser has one."""
        return None if self.reading is None else self.reading.analysis

    @property
    def lemma(self) -> str:
        return self.form if self.reading is None else self.reading.lemma

    @property
    def upos(self) -> str:
        """Its universal part of speech."""
        return "X" if self.reading is None else self.reading.upos

    @property
    def xpos(self) -> str | None:
        """Its tag in the model's own tagset, such as Penn's."""
        return None if self.reading is None else self.reading.xpos or None

    @property
    def features(self) -> dict[str, str]:
        """Its Universal Dependencies features."""
        if self.reading is None or not self.reading.feats:
            return {}
        return dict([pair.split("=", 1) for pair in self.reading.feats.split("|")])

    def __reduce__(self) -> tuple[object, ...]:
        place = self.form, self.start, self.end, self.joined, self.space_after
        return Token, (*place, self.reading, self.rival)

    def __repr__(self) -> str:
        if self.reading is None:
            return f"<Token {self.form}>"
        return f"<Token {self.form} {self.lemma} {self.upos}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.form, self.start))


def new_token(
    form: str, start: cython.longlong, end: cython.longlong, joined: cython.bint
) -> Token:
    token: Token = Token.__new__(Token)
    token.form, token.start, token.end, token.joined = form, start, end, joined
    untrack(token)
    return token


def tokens_of(words: Iterable[str]) -> list[Token]:
    """Their offsets are into the words with a space between."""
    tokens = []
    start: cython.longlong = 0
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"expected a str, not {type(word).__name__}")
        token: Token = new_token(str(word), start, start + len(word), False)
        token.space_after = True
        tokens.append(token)
        start = token.end + 1
    return tokens
