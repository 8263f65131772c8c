"""Turning a grammar into a stemmer that has no lexicon, from its own suffixes and rules.

Each common kind of stem is replaced by any string of letters. `kitap -> Noun` and its thousands of
fellows become one entry, and `hak : hak<Double> -> Noun` another, which costs more as it is rarer.
Every letter of the stem has a cost, so the reading in which suffixes explain most comes first.
"""

from collections import Counter
from dataclasses import replace
from math import log
from os.path import commonprefix

from .automata.continuations import Shape, shape
from .model import KEYS, Choice, Entry, Grammar, Lexicon, Name, Sequence, Symbols, Text, Use
from .source import Span

SHORTEST_STEM = 3
LETTER_COST = 3.0
COMMON = 0.002
"""The share of all stems that a kind must have, and of all their letters that a letter must."""

_LETTER, _MORE, _TAGS = (
    "any letter",
    "more letters",
    "unused tags",
)  # no source can have these names


def without_stems(grammar: Grammar) -> Grammar:
    of_words = {name: lexicon for name, lexicon in grammar.lexicons.items() if name != KEYS}
    entries = [entry for lexicon in of_words.values() for entry in lexicon.entries]
    stems = [entry for entry in entries if _is_stem(entry)]
    if not stems:
        return grammar
    span = stems[0].span
    kinds = Counter(map(_kind, stems))
    letters = Counter(
        letter
        for entry in stems
        for letter in entry.analysis
        if letter.islower() and len(letter) == 1
    )
    alphabet = [
        Text((c,), (c,), span)
        for c, n in sorted(letters.items())
        if n >= letters.total() * COMMON / 10
    ]
    onwards = Choice((Name(_MORE, span), Sequence((), span)), span)
    tags = dict.fromkeys(tag for entry in entries for tag in entry.analysis if len(tag) > 1)
    added = {
        _LETTER: [Entry((), (), span, pattern=Choice(tuple(alphabet), span))],
        _MORE: [Entry((), (), span, Sequence((Name(_LETTER, span), onwards), span), LETTER_COST)],
        _TAGS: [Entry(tuple(tags), (), span)],  # which facts and constraints still name
    }
    for name, lexicon in of_words.items():
        kept = [
            entry
            for entry in lexicon.entries
            if not (_is_stem(entry) or entry.pattern or Use.GUESS_ONLY in entry.uses)
        ]
        examples = {_kind(entry): entry for entry in lexicon.entries if _is_stem(entry)}
        own = Counter(_kind(entry) for entry in lexicon.entries if _is_stem(entry))
        for number, (kind, entry) in enumerate(examples.items()):
            if own[kind] >= len(stems) * COMMON:
                ending = f"{name} {number}"
                cost = float(round(log(len(stems) / kinds[kind])))
                added[ending] = [Entry(kind[0], kind[1], entry.span, entry.continuation, cost)]
                kept.append(Entry((), (), entry.span, _any_stem(onwards, ending, span)))
        added[name] = kept
    lexicons = {name: Lexicon(Name(name, span), None, own) for name, own in added.items()}
    return replace(grammar, lexicons=lexicons, tests=[])


def _any_stem(onwards: Choice, ending: str, span: Span) -> Sequence:
    return Sequence((*[Name(_LETTER, span)] * SHORTEST_STEM, onwards, Name(ending, span)), span)


def _is_stem(entry: Entry) -> bool:
    return bool(entry.analysis) and len(entry.analysis[0]) == 1 and entry.analysis[0] != " "


def _kind(entry: Entry) -> tuple[Symbols, Symbols, Shape]:
    """What is left of an entry without the letters that both its sides start with."""
    shared = len(commonprefix([entry.analysis, entry.lexical]))
    return entry.analysis[shared:], entry.lexical[shared:], shape(entry.continuation)
