"""How a path of the lexicon becomes a word: its entries, its levels, and each change's cause.

Each step runs on the one word again, with numbered arcs, so that every symbol of the result leads
back through the steps to its place in an entry.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from fstlib import LimitError

from ..automata.alphabet import END, OTHER, Alphabet
from ..automata.flags import allowed
from ..automata.graph import Graph, line
from ..automata.matching import matching, numbered, taken
from ..automata.steps import Step
from ..automata.words import Words
from ..model import Entry, Use
from ..source import Span
from ..tables.characters import flag_table

_FLAG_STATES = 200_000


class Cause(NamedTuple):
    """A rule, a default or the like, with its place."""

    title: str
    span: Span | None


@dataclass
class Column:
    """`symbols` has one for the lexical level and one after each step, with 0 for none."""

    analysis: int
    symbols: list[int]
    place: int | None = None  # among the labels of the path
    entry: int | None = None  # among the entries of the derivation
    causes: dict[int, list[Cause]] = field(default_factory=dict)  # by the step that changes it


class Stop(NamedTuple):
    """An entry on a path."""

    lexicon: str
    entry: Entry


@dataclass
class Derivation:
    """`steps` are those that the word has gone through."""

    labels: list[int]
    steps: Sequence[Step]
    columns: list[Column]
    entries: list[Stop]

    def level(self, number: int) -> list[int]:
        return [column.symbols[number] for column in self.columns]

    def pairs(self, step: int) -> tuple[list[int], list[int]]:
        """The columns that a two-level step sees, and their pairs, with any edges."""
        own = self.steps[step].pairs
        assert own is not None
        numbers = {pair: number for number, pair in enumerate(own.pairs)}
        seen = [
            (place, numbers[pair])
            for place, column in enumerate(self.columns)
            if (pair := (column.symbols[step], column.symbols[step + 1])) in numbers and any(pair)
        ]
        if not own.edge:
            seen = [(-1, numbers[END, END]), *seen, (len(self.columns), numbers[END, END])]
        return [place for place, _ in seen], [pair for _, pair in seen]


def cells(symbols: Iterable[int], item: str, alphabet: Alphabet, flags: bool = True) -> list[str]:
    """Each symbol's text. The characters that the grammar never mentions are the item's."""
    others = (character for character in item if character not in alphabet.numbers)
    return [
        next(others, "?")
        if s == OTHER
        else alphabet.spelt([s]) or alphabet.names[s] * (flags and s > END)
        for s in symbols
    ]


def through(words: Graph, steps: Sequence[Step]) -> list[Graph]:
    """The graph before each step and after the last. An input is an arc of the one before."""
    graphs = [words]
    for step in steps:
        graphs.append(step.apply(numbered(graphs[-1], graphs[-1].output)))
    return graphs


def obeying(network: Words, graph: Graph, or_else_all: bool = False) -> Graph:
    """The paths that the flags among their outputs allow, as far as that can be told."""
    flags = np.where(graph.output >= network.alphabet.first_flag, graph.output, 0)
    if flags.any():
        with suppress(LimitError):
            kept = allowed(
                numbered(graph, flags).inverted(), flag_table(network.alphabet), _FLAG_STATES
            )
            if kept.is_final.any() or not or_else_all:
                return taken(graph, kept.inverted())
    return graph


def lexical_line(network: Words, labels: Sequence[int]) -> Graph:
    """Its inputs are places in the path, from 1."""
    return line(np.arange(1, len(labels) + 1), network.columns.lexical[list(labels)])


def derive(
    network: Words, labels: list[int], steps: Sequence[Step], word: str | None = None
) -> Derivation | None:
    """The shortest way through the steps, or the shortest that gives `word`."""
    graphs = through(lexical_line(network, labels), steps)
    last = numbered(graphs[-1], graphs[-1].output)
    paths = (
        last if word is None else matching(last, last.output, [word], network.alphabet)
    ).shortest()
    if not paths:
        return None
    columns = []
    for arc, _ in paths[0]:
        symbols = []
        for graph in reversed(graphs):
            symbols.append(int(graph.output[arc - 1]) if arc else 0)
            arc = int(graph.input[arc - 1]) if arc else 0
        analysis = int(network.columns.analysis[labels[arc - 1]]) if arc else 0
        if analysis or any(symbols):
            columns.append(Column(analysis, symbols[::-1], arc - 1 if arc else None))
    result = Derivation(labels, steps, columns, [])
    _add_entries(network, result)
    for number in range(len(steps)):
        _add_causes(result, number)
    return result


def _add_entries(network: Words, derivation: Derivation) -> None:
    passed = network.entry_ends(derivation.labels)
    derivation.entries = [Stop(network.lexicon_of(entry), entry) for entry, _ in passed]
    ends = [end for _, end in passed]
    for column in derivation.columns:
        if column.place is not None and ends:
            column.entry = int(np.searchsorted(ends, column.place, side="right"))


def _add_causes(derivation: Derivation, number: int) -> None:
    step = derivation.steps[number]
    changed = [
        place
        for place, column in enumerate(derivation.columns)
        if column.symbols[number] != column.symbols[number + 1]
    ]
    if step.rules is None or step.pairs is None:
        for place in changed:
            derivation.columns[place].causes[number] = [Cause(step.title, step.span)]
        return
    places, word = derivation.pairs(number)
    for place in changed:
        position = places.index(place)
        causes = [
            Cause(f'rule "{rule.name}"', rule.span)
            for rule, applications in step.rules.applications.items()
            if any(each.gives(word, position) for each in applications)
        ]
        pair = step.pairs.pairs[word[position]]
        derivation.columns[place].causes[number] = causes or [Cause(*step.pairs.origin(pair))]


def fixed(step: Step, pairs: Sequence[int]) -> Step:
    """The step that gives exactly this string of pairs, whatever its rules say."""
    assert step.stage is not None
    return replace(step, stage=step.stage.with_tables([step.stage.only(pairs)]))


def uses(network: Words, labels: Sequence[int], use: Use) -> bool:
    return bool(network.columns.uses[use][list(labels)].any())
