"""How much of a text a grammar knows, and how much of a grammar its tests exercise."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fstlib import Morphology
from fstlib.words import words_of

from ..automata.cascade import Cascade
from ..automata.graph import Graph, line
from ..automata.matching import joined, matching
from ..automata.steps import Step
from ..automata.words import Words
from ..building import working_room
from ..checks.pairs import pair_numbers
from ..checks.rules import applies
from ..model import KEYS, Use
from ..source import Span
from .project import Draft, tested


@dataclass(frozen=True)
class TextCoverage:
    """`analyses` counts those of all the known tokens, and `ambiguous` the tokens with several."""

    tokens: int
    known_tokens: int
    types: int
    known_types: int
    analyses: int
    ambiguous: int
    unknown: list[tuple[str, int]]


def of_text(morphology: Morphology, texts: Iterable[str]) -> TextCoverage:
    """Punctuation and addresses are no words. `unknown` has the commonest first."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(words_of(text))
    found = {word: len(morphology.analyze(word)) for word in counts}
    unknown = [(word, count) for word, count in counts.most_common() if not found[word]]
    return TextCoverage(
        counts.total(),
        counts.total() - sum(count for _, count in unknown),
        len(counts),
        len(counts) - len(unknown),
        sum(found[word] * count for word, count in counts.items()),
        sum(count for word, count in counts.items() if found[word] > 1),
        unknown,
    )


class Part(NamedTuple):
    """A rule or a lexicon, and whether a test exercises it."""

    name: str
    span: Span
    exercised: bool


class TestCoverage(NamedTuple):
    tests: int
    rules: list[Part]
    lexicons: list[Part]


def of_tests(draft: Draft) -> TestCoverage:
    """A rule is exercised where it applies, and a lexicon where a tested word passes through it.

    What a grammar includes from a shipped one is left out, as that one's tests are.
    """
    network, tests = draft.network, draft.grammar.tests
    with working_room():
        paths = _tested_paths(network, *tested(tests))
        passed = {
            network.lexicon_of(entry)
            for entry in (network.entries_in(paths) if network.grammar.lexicons else ())
        }
        forms = [
            [network.alphabet.numbers[s] for s in t.given] for t in tests if t.kind == "surfaces"
        ]
        lexical = network.showing(paths, network.columns.lexical)
        words = joined([lexical, *(line(np.zeros(len(form)), form) for form in forms)])
        rules = []
        for step in network.steps:
            words = words.minimal(network.max_states)
            rules += _rules(network, step, words)
            words = step.apply(words)
    lexicons = [
        Part(name, lexicon.name.span, name in passed)
        for name, lexicon in network.grammar.lexicons.items()
        if name != KEYS or network.grammar.foreign
    ]
    levels = network.levels if isinstance(network, Cascade) else []
    count = len(tests) + sum(len(level.declarations.file.tests) for level in levels)
    return TestCoverage(count, *(_own(parts) for parts in (rules, lexicons)))


def _own(parts: list[Part]) -> list[Part]:
    parts = [part for part in parts if not part.span.source.shipped]
    return sorted(parts, key=lambda part: (part.span.source.name, part.span.start))


def _tested_paths(network: Words, words: list[str], analyses: list[str]) -> Graph:
    """An acceptor of labels. The guesser answers only for a word that is not known."""
    surface, alphabet, columns = network.surface, network.alphabet, network.columns
    guesses = columns.uses[Use.GUESS_ONLY]
    read = matching(surface, surface.output, words, alphabet)
    known = read.keeping(~guesses[read.input]).trimmed()
    spelt = known.relabelled(known.output, known.output).minimal(network.max_states)
    unknown = set(words) - {alphabet.spelt(spelt.input[path]) for path in spelt.paths()}
    written = network.filtered(
        network.showing(network.words.keeping(~guesses[network.words.input]), columns.analysis)
    )
    paths = joined(
        [
            known,
            matching(read, read.output, unknown, alphabet),
            matching(written, written.output, analyses, alphabet),
        ]
    )
    return Graph.from_acceptor(paths.to_acceptor(network.max_states))


def _rules(network: Words, step: Step, words: Graph) -> list[Part]:
    if step.stage is None:
        return []
    framed = step.framed(words)
    paired = step.stage.paired(framed)
    if step.rules is None:
        used = (
            step.stage.pairs[n - 1]
            for n in np.unique(paired.output)
            if 0 < n <= len(step.stage.pairs)
        )
        assert step.span is not None
        return [Part(step.title, step.span, any(before != after for before, after in used))]
    for level in network.levels if isinstance(network, Cascade) else ():
        if level.rules is step.rules:
            strings = (
                pair_numbers(t.pairs or (), network, level) for t in level.declarations.file.tests
            )
            rows = [np.add(row, 1) for row in strings if None not in row]
            paired = joined([paired, *(line(row * 0, row) for row in rows)])
    return [
        Part(f'rule "{rule.name}"', rule.span, applies(rule, step, framed, paired))
        for rule in step.rules.applications
    ]
