"""What the automata of every grammar have, whichever language it was written in."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import chain

import numpy as np

from ..kernel.acceptor import Acceptor
from ..memory import Memory
from ..model import ROOT, Entry, Grammar
from ..source import Span
from .alphabet import OTHER, RESERVED, Alphabet
from .budget import growing
from .graph import Fst, Graph, Ints, line
from .labels import Columns, Labels
from .lexicons import LexiconBuilder
from .steps import Step

Path = list[tuple[int, int]]


class Words:
    """`words` is the lexicon, and `surface` what all the rules make of it. See `stages`.

    A subclass builds as much as the grammar's errors allow. `complete` says whether that is all.
    `boundaries` are the lexical symbols at which a word is cut into morphemes.
    """

    alphabet: Alphabet
    labels: Labels
    words: Graph
    surface: Graph
    boundaries: list[int]

    def __init__(self, grammar: Grammar, max_states: int, memory: Memory) -> None:
        self.grammar, self.max_states, self.memory = grammar, max_states, memory
        self.steps: list[Step] = []
        self.entries = [entry for lexicon in grammar.lexicons.values() for entry in lexicon.entries]
        self.complete = False

    def number(self, symbols: Iterable[str], casing: Mapping[str, str]) -> None:
        self.alphabet = Alphabet(symbols, casing)
        self.labels = self.memory.recall(
            "labels", self.alphabet.names, lambda: Labels(self.alphabet)
        )

    def pattern(self, entry: Entry) -> Acceptor | None:
        """The strings of labels that a pattern entry stands for. None if it has an error."""
        raise NotImplementedError

    def patterns(self) -> object:
        """Whatever the meaning of the pattern entries depends on, besides those entries."""
        return None

    def filtered(self, analyser: Graph) -> Graph:
        """With whatever the grammar does to its outputs, the analyses."""
        return analyser

    @cached_property
    def columns(self) -> Columns:
        return self.labels.columns()

    @property
    def root(self) -> Span | None:
        return self.grammar.lexicons[ROOT].name.span if self.grammar.lexicons else None

    def growing_words(self) -> AbstractContextManager[None]:
        return growing(
            f"lexicon `{ROOT}`" if self.root else "the grammar", self.root, self.max_states
        )

    def lexicon(self, root: str = ROOT) -> Graph:
        """The minimal acceptor of the labels of the words that start at a lexicon."""
        lexicons, inputs = self.grammar.lexicons, (self.alphabet.names, self.patterns())

        def make() -> Graph:
            builder = LexiconBuilder(lexicons, self.pattern, self.labels, self.max_states)
            builder.remember(self.memory, inputs)
            return Graph.from_acceptor(builder.build(root).to_acceptor(self.max_states))

        own = {name: lexicon.entries for name, lexicon in lexicons.items()}
        words = self.memory.recall(("words", root), (inputs, own), make)
        self.memory.keep(("lexicon", name) for name in lexicons)
        return words

    def characters(self) -> list[str]:
        """Every character, with the symbol for those that the grammar never mentions."""
        return [RESERVED[OTHER], *self.alphabet.names[len(RESERVED) : self.alphabet.first_tag]]

    def showing(self, words: Graph, side: Ints) -> Graph:
        """With one side of the labels as outputs."""
        return words.relabelled(words.input, side[words.input])

    def spelt(self, path: Path) -> tuple[str, str]:
        """The analysis and the lexical form of a path."""
        labels = [label for label, _ in path]
        analysis, lexical, *_ = self.columns
        return self.alphabet.spelt(analysis[labels]), self.alphabet.spelt(lexical[labels])

    def entries_on(self, path: Path) -> list[Entry]:
        return [entry for entry, _ in self.entry_ends([label for label, _ in path if label])]

    def entry_ends(self, labels: list[int]) -> list[tuple[Entry, int]]:
        """The entries that give these labels, each with the number of labels up to its end.

        The first call builds the words again.
        """
        found, count = [], 0
        if self.grammar.lexicons:
            entries = self._traced[0]
            for label, output in chain(*self.traced(line(labels, labels)).shortest()):
                count += bool(output)
                found += [] if output else [(entries[label - LexiconBuilder.first_trace], count)]
        return found

    def traced(self, words: Graph) -> Graph:
        """These paths of labels, with an input for each entry at its end."""
        import pynini

        return Graph.from_fst(pynini.compose(self._traced[1], words.to_fst()))

    def entries_in(self, words: Graph) -> list[Entry]:
        """All that some path of an acceptor of labels goes through."""
        marks = np.unique(self.traced(words).input) - LexiconBuilder.first_trace
        return [self._traced[0][mark] for mark in marks.tolist() if mark >= 0]

    def lexicon_of(self, entry: Entry) -> str:
        return self._lexicon_names[id(entry)]

    @cached_property
    def _lexicon_names(self) -> dict[int, str]:
        return {id(e): name for name, each in self.grammar.lexicons.items() for e in each.entries}

    @cached_property
    def _traced(self) -> tuple[list[Entry], Fst]:
        builder = LexiconBuilder(
            self.grammar.lexicons, self.pattern, self.labels, 1 << 30, traced=True
        )
        graph = builder.build()
        outputs = np.where(graph.input < builder.first_trace, graph.input, 0)
        return builder.entries, graph.relabelled(graph.input, outputs).to_fst().arcsort("olabel")
