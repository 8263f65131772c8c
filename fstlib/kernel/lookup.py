"""Looking up one word for Python. It is compiled, since a call is over in 200 nanoseconds."""

from __future__ import annotations

import cython
from cython.cimports.cpython.unicode import (
    PyUnicode_Check,
    PyUnicode_DATA,
    PyUnicode_DecodeUTF8,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from cython.cimports.fstlib.kernel.analysis import Analysis as Guess
from cython.cimports.fstlib.kernel.analysis import made
from cython.cimports.fstlib.kernel.layout import NO_STOP
from cython.cimports.fstlib.kernel.lemmas import Lemmatizer
from cython.cimports.fstlib.kernel.query import Query
from cython.cimports.fstlib.kernel.speller import Speller
from cython.cimports.libc.math import INFINITY

from ..limits import MAX_WORD_LENGTH, check_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..facts import Facts
    from .analysis import Analysis

_MAX_WORD_LENGTH = cython.declare(cython.Py_ssize_t, MAX_WORD_LENGTH)


@cython.cclass
class Lookup:
    """The base of `Morphology`, which holds the methods that are called a word at a time."""

    _analyzer: Speller
    _generator: Speller
    _guesser: Speller
    _facts: object
    _lemmatizer: Lemmatizer
    _spare: Query

    def _speller(self, direction: str, guess: bool, exact: bool) -> Speller:
        raise NotImplementedError

    def _new_guesser(self) -> Speller | None:
        raise NotImplementedError

    def _new_lemmatizer(self) -> Lemmatizer:
        raise NotImplementedError

    @property
    def facts(self) -> Facts:
        raise NotImplementedError

    def analyze(
        self, word: object, guess: cython.bint = False, exact: cython.bint = False
    ) -> list[Analysis]:
        """The analyses of a word, likeliest first. An unknown word has none.

        With `guess`, an unknown word gets the guesser's analyses. With `exact`, capitals, curly
        apostrophes and space round the word are taken as they are.
        """
        if self._facts is None:
            self._facts = self.facts
        if guess or exact:
            return self._results(self._speller("analyze", guess, exact), word, self._facts)
        if self._analyzer is None:
            self._analyzer = self._speller("analyze", False, False)
        return self._results(self._analyzer, word, self._facts)

    def guess(self, word: object) -> list[Analysis]:
        """The guesser's analyses of a word, known or not, likeliest first."""
        if self._guesser is None:
            self._facts = self.facts
            self._guesser = self._new_guesser()
        if self._guesser is None:
            return []
        guesses = self._results(self._guesser, word, self._facts)
        for each in guesses:
            cython.cast(Guess, each)._guessed = True
        return guesses

    def generate(
        self, analysis: object, guess: cython.bint = False, exact: cython.bint = False
    ) -> list[str]:
        """The forms of an analysis, likeliest first. With `guess`, its lemma may be unknown."""
        if guess or exact:
            return self._results(self._speller("generate", guess, exact), analysis, None)
        if self._generator is None:
            self._generator = self._speller("generate", False, False)
        return self._results(self._generator, analysis, None)

    def lemmatize(self, word: Any, exact: cython.bint = False) -> Any:
        """The lemma of the likeliest analysis or guess. A word with neither is its own lemma.

        A sentence is lemmatized in context: a list of words gives a list, and a text a text.
        """
        if not PyUnicode_Check(word):
            return self._in_context(word)
        if PyUnicode_GET_LENGTH(word) > _MAX_WORD_LENGTH and len(word.split(None, 1)) > 1:
            return self.lemmatize_text(word, exact)
        if self._lemmatizer is None:
            self._lemmatizer = self._new_lemmatizer()
        speller: Speller = (
            self._speller("analyze", True, True) if exact else self._lemmatizer.speller
        )
        query = self._read(speller, word, True)
        query.slack = self._lemmatizer.slack
        speller.answer(query)
        lemma = self._lemmatizer.lemma(query) if query.count else None
        self._spare = query
        if lemma is not None:
            return lemma
        if len(word.split(None, 1)) > 1:
            return self.lemmatize_text(word, exact)
        return word if exact else word.strip()

    def _in_context(self, words: Any) -> list[str]:
        if not isinstance(words, list | tuple):
            raise TypeError(f"expected a str or a list of them, not {type(words).__name__}")
        return [token.lemma for token in self.tag(words)]

    def stem(self, word: object) -> str:
        """A key for search, in lower case, which the forms of a word share, known or not."""
        if self._lemmatizer is None:
            self._lemmatizer = self._new_lemmatizer()
        query = self._read(self._lemmatizer.speller, word, True)
        key = self._lemmatizer.key(query, word)
        self._spare = query
        return key

    def _segmented(self, word: str, guess: bool, exact: bool) -> list[str]:
        return self._results(self._speller("segment", guess, exact), word, None)

    @cython.cfunc
    @cython.final
    def _results(self, speller: Speller, word: object, facts: object) -> list:  # type: ignore[type-arg]
        """A list of analyses if `facts` are given, and else of plain strings."""
        query = self._read(speller, word, False)
        speller.answer(query)
        results = [None] * query.count
        for i in range(query.count):
            result = query.results + i
            text = PyUnicode_DecodeUTF8(result.text, result.length, "replace")
            results[i] = text if facts is None else made(text, result.weight, query.guessed, facts)
        self._spare = query
        return results

    @cython.cfunc
    @cython.final
    @cython.inline
    def _read(self, speller: Speller, word: object, best_only: cython.bint) -> Query:
        if not PyUnicode_Check(word):
            raise TypeError(f"expected a str, not {type(word).__name__}")
        size = PyUnicode_GET_LENGTH(word)
        if size > speller.max_length:
            check_length(str(word))
        # Taken for the length of the call, in case another thread gets in while a list is made.
        query: Query = self._spare if self._spare is not None else Query()
        self._spare = None
        query.best_only, query.bound, query.slack = best_only, INFINITY, 0
        speller.read(query.sheet, PyUnicode_KIND(word), PyUnicode_DATA(word), size, NO_STOP)
        speller.select(query, query.sheet, 0)
        return query
