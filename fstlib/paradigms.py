"""Finding the lemma that a user means, and laying its forms out in the grammar's tables."""

import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from .kernel.listing import Lister, Listing
from .morphology import Morphology


class ParadigmTable(NamedTuple):
    """`cells[row][column]` holds the forms of that cell, which may be none."""

    title: str
    columns: list[str]
    rows: list[str]
    cells: list[list[list[str]]]


def listing(
    morphology: Morphology, word: str, opening: Collection[str] | None, listers: list[Lister]
) -> Listing:
    """The paradigm of the first lemma that `word` may stand for. A second lister guesses."""
    word = unicodedata.normalize("NFC", word.strip())
    for lister in listers:
        for lemma, tags in _lemmas(morphology, word, opening, guessed=lister is not listers[0]):
            if found := Listing(lister, lemma, tags):
                return found
    return found


def _lemmas(
    morphology: Morphology, word: str, opening: Collection[str] | None, guessed: bool
) -> Iterator[tuple[str, Collection[str] | None]]:
    """The word as it is, as a citation form, and in lower case. Each with its opening tags."""
    facts = morphology.facts
    if not guessed:  # to a guesser every citation form is a lemma too
        yield word, opening
    lower = "".join(facts.casing.get(letter) or letter.lower() for letter in word)
    for tag, ending in facts.citations.items():
        if opening is None or tag in opening:
            for lemma in _cited(morphology, word, ending, guessed):
                yield lemma, {tag}
    for spelling in dict.fromkeys((word, word[:1] + lower[1:], lower)):
        yield spelling.replace("’", "'"), opening


def _cited(morphology: Morphology, word: str, ending: str, guessed: bool) -> list[str]:
    analyses = morphology.analyze(word, guessed)
    return [analysis.lemma for analysis in analyses if analysis == analysis.lemma + ending]


def tables(morphology: Morphology, analysis: str, guess: bool) -> list[ParadigmTable]:
    facts = morphology.facts
    lemma = facts.lemma(analysis)
    pos = facts.tags(analysis.partition(lemma)[2])[:1]
    found = []
    for title, template, columns, rows in facts.tables:
        if facts.tags(template)[:1] == pos:
            cells = [
                [
                    morphology.generate(lemma + template.format(column, row), guess)
                    for column in columns
                ]
                for row in rows
            ]
            if any(map(any, cells)):
                found.append(ParadigmTable(title, columns, rows, cells))
    return found
