"""Give each stem of lexicons/tr/imported/ and attested/ a weight by how often it is meant.

    python scripts/weigh_turkish.py CORPUS... --counts tr_50k.txt.gz

lexicons/tr/NOTICE names the corpora, and turkish_corpora.py their formats. Give only corpora whose
licence allows the weights to be shipped.

The counts are estimated by expectation maximisation. `evin` is ev in the genitive or the rare noun
evin, and at first each takes a share by the weights of its suffixes alone. Words such as evde then
raise the count of ev, and with it its share of `evin` in the next round. A treebank's word counts
only for the analyses with its lemma and part of speech.
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from turkish_corpora import build_with, is_treebank, labelled_words, listed_counts, passages, words
from turkish_entries import (
    LEXICONS,
    PLAIN,
    RAREST,
    entries_text,
    lower,
    read_entries,
    write_entries,
)

import fstlib

ROUNDS = 8
# A stem with this share of all words weighs nothing. Weights are natural logarithms.
COMMONEST = 0.004
# Stems of one class share states, so each further class makes the tables larger.
CLASSES = (0, 2, 4, 6, RAREST)
# A frequency list counts as a corpus of this many words, and a labelled word as this many.
LIST_SIZE = 300_000
LABEL_WORTH = 2
# A name is only looked up with its capital, which few uses of a common word have.
CAPITAL = 2
# Any verb has voices and verbal nouns, so these come after their verb unless they are far commoner.
HANDICAPS = {"deverbal.morph": 4}

KINDS = {
    "Nouns": "Noun",
    "ActionNouns": "Noun",
    "CompoundNouns": "Noun",
    "Adjectives": "Adj",
    "Verbs": "Verb",
    "PassiveVerbs": "Verb",
    "Adverbs": "Adverb",
    "Interjections": "Interj",
    "Duplicators": "Dup",
}
UPOS = {
    "NOUN": "Noun",
    "PROPN": "Prop",
    "ADJ": "Adj",
    "VERB": "Verb",
    "ADV": "Adverb",
    "INTJ": "Interj",
    "PRON": "Pron",
    "DET": "Det",
    "NUM": "Num",
    "ADP": "Postp",
    "CCONJ": "Conj",
}

Stem = tuple[str, str]
"""A lemma and its part of speech, which is Prop for every kind of name."""
Word = tuple[float, list[tuple[Stem, float]]]
"""A count, and for each analysis its stem and the probability of the rest."""


def stem_of(analysis: fstlib.Analysis) -> Stem:
    tags = analysis[len(analysis.lemma) :].partition("^")[0].split("+")
    return analysis.lemma, "Prop" if "Prop" in tags else tags[1]


def readings(grammar: fstlib.Morphology, word: str) -> list[tuple[Stem, float]]:
    found = [(stem_of(each), each.weight) for each in grammar.analyze(word)]
    return [(stem, math.exp(CAPITAL * (stem[1] == "Prop") - weight)) for stem, weight in found]


def observations(grammar: fstlib.Morphology, corpora: list[Path], lists: list[Path]) -> list[Word]:
    plain: dict[str, float] = defaultdict(float)
    labelled: Counter[tuple[str, str, str]] = Counter()
    for path in corpora:
        if is_treebank(path):
            labelled.update(labelled_words(path))
        else:
            for word, _ in (pair for passage in passages(path) for pair in words(passage)):
                plain[word] += 1
    listed = list(listed_counts(lists))
    total = sum(count for _, count in listed)
    for word, count in listed:
        plain[word] += count * LIST_SIZE / total
    seen = [(count, readings(grammar, word)) for word, count in plain.items()]
    for (word, lemma, upos), count in labelled.items():
        found = readings(grammar, word)
        spelling = lower(lemma).translate(PLAIN)
        found = [each for each in found if lower(each[0][0]).translate(PLAIN) == spelling] or found
        found = [each for each in found if each[0][1] == UPOS.get(upos)] or found
        seen.append((count * LABEL_WORTH, found))
    return [word for word in seen if word[1]]


def shares(seen: list[Word], estimated: set[Stem]) -> dict[Stem, float]:
    """Each stem's share of all words. Those that are not estimated have their weights already."""
    total = sum(count for count, _ in seen)
    floor = COMMONEST * math.exp(-RAREST - 3)
    share = dict.fromkeys(estimated, COMMONEST / 20)
    for _ in range(ROUNDS):
        expected = dict.fromkeys(estimated, floor)
        for count, found in seen:
            odds = [rest * share.get(stem, COMMONEST) for stem, rest in found]
            scale = count / total / sum(odds)
            for (stem, _rest), each in zip(found, odds, strict=True):
                if stem in estimated:
                    expected[stem] += each * scale
        share = expected
    return share


def weight(stem: Stem, share: float, handicap: int) -> int:
    cost = handicap + math.log(COMMONEST / share) - CAPITAL * (stem[1] == "Prop")
    return min(CLASSES, key=lambda each: abs(each - cost))


def weigh(files: Iterable[Path], corpora: list[Path], lists: list[Path]) -> None:
    entries = {path: [replace(e, weight=0) for e in read_entries([path])] for path in files}
    grammar = build_with(
        {str(p.relative_to(LEXICONS)): entries_text(e) for p, e in entries.items()}
    )
    stems = {e: (e.lemma, KINDS.get(e.lexicon, "Prop")) for each in entries.values() for e in each}
    share = shares(observations(grammar, corpora, lists), set(stems.values()))
    for path, each in entries.items():
        first_line = path.read_text(encoding="utf-8").partition("\n")[0]
        handicap = HANDICAPS.get(path.name, 0)
        weighed = (replace(e, weight=weight(stems[e], share[stems[e]], handicap)) for e in each)
        write_entries(path, weighed, first_line)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument("--counts", type=Path, nargs="*", default=[], help="frequency lists")
    arguments = parser.parse_args()
    weigh(sorted(LEXICONS.glob("*/*.morph")), arguments.corpora, arguments.counts)


if __name__ == "__main__":
    main()
