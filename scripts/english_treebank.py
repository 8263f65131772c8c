"""The words of an English treebank in CoNLL-U, for the scripts that learn from one."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import morphc

import fstlib

ROOT = Path(__file__).resolve().parent.parent
LEXICONS = ROOT / "lexicons" / "en"
CLASSES = {
    "NOUN": "Nouns",
    "PROPN": "Names",
    "VERB": "Verbs",
    "ADJ": "Adjectives",
    "ADV": "Adverbs",
}
TAGS = {"Nouns": "Noun", "Names": "Prop", "Verbs": "Verb", "Adjectives": "Adj", "Adverbs": "Adv"}


@dataclass(frozen=True)
class Word:
    """A word of the treebank. Its lexicon is empty if it is of a closed class."""

    form: str
    lemma: str
    lexicon: str
    features: str


def words(path: Path) -> Iterator[Word]:
    """Yield the words that are not marked as misspelled."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            fields = line.split("\t")
            if fields[0].isdigit() and "Typo=Yes" not in fields[5]:
                yield Word(fields[1], fields[2], CLASSES.get(fields[3], ""), fields[5])


def build() -> fstlib.Morphology:
    grammar: fstlib.Morphology = morphc.build(ROOT / "grammars" / "en").load()
    return grammar
