"""A grammar's three levels as automata: the words, the stages of rules, and the result of both."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import chain

import numpy as np
import pynini

from ..diagnostics import Fault, Report
from ..model import BOUNDARY, ROOT, Entry, Grammar, Rewrite, Symbols
from ..source import Span
from . import continuations
from .alphabet import Alphabet
from .budget import growing
from .constraints import constrained
from .expansion import expand
from .graph import Fst, Graph, Ints, line, minimal
from .labels import Columns, Labels
from .lexicons import LexiconBuilder, any_string
from .pairs import Pairs
from .rewrites import compile_rewrite
from .stages import Stage
from .twolevel import compile_rules


class Network:
    """Builds as much as the grammar's errors allow. `complete` says whether that is all.

    `words` is the lexicon less what constraints forbid. `lexical` is what the two-level rules get,
    `paired` what they make of it, and `surface` the end. See `stages` for the labels.
    """

    def __init__(
        self, grammar: Grammar, casing: Mapping[str, str], report: Report, max_states: int
    ) -> None:
        self.grammar, self.max_states, self._report = grammar, max_states, report
        self.entries = [entry for lexicon in grammar.lexicons.values() for entry in lexicon.entries]
        self.expansion = expand(grammar, self.entries, report)
        buildable = (
            continuations.check(grammar, report)
            if grammar.lexicons
            else "lexicon" not in grammar.unread
        )
        self.analysis_symbols = dict.fromkeys(chain.from_iterable(e.analysis for e in self.entries))
        self.lexical_symbols = dict.fromkeys(
            chain(
                chain.from_iterable(e.lexical for e in self.entries), self.expansion.entry_symbols()
            )
        )
        tested = (
            symbol for test in grammar.tests if test.kind == "surfaces" for symbol in test.given
        )
        lexical = dict.fromkeys([*self.lexical_symbols, *self.expansion.rule_symbols(), *tested])
        self.alphabet = Alphabet([*self.analysis_symbols, *lexical], casing)
        self.labels = Labels(self.alphabet)
        self.pairs = Pairs(self.alphabet, self.expansion, lexical, report)
        self.complete = False
        self.applied: set[Rewrite] = set()
        if self.expansion.spoilt:
            return
        self.rules = compile_rules(grammar, self.expansion, self.pairs, report, max_states)
        tables = [constraint.table for constraint in self.rules.constraints]
        self.two_level = Stage(self.pairs.pairs, tables, len(self.alphabet), max_states)
        self.rewrites = self._compile_rewrites()
        if not buildable or len(self.rewrites) < len(grammar.rewrites):
            return
        with self.growing_words():
            self.words = self._build_words([s for s in lexical if len(s) > 1 and s != BOUNDARY])
            self.lexical = self.rewritten(self.words, after=False)
        with growing("the lexicon with its rules", self._root, max_states):
            self.paired = self.two_level.paired(self.lexical)
        self.surface = self.rewritten(self.two_level.surfaces(self.paired), after=True)
        self.complete = True

    @cached_property
    def columns(self) -> Columns:
        return self.labels.columns()

    @property
    def _root(self) -> Span | None:
        return self.grammar.lexicons[ROOT].name.span if self.grammar.lexicons else None

    def growing_words(self) -> AbstractContextManager[None]:
        return growing(
            f"lexicon `{ROOT}`" if self._root else "the grammar", self._root, self.max_states
        )

    def _compile_rewrites(self) -> dict[Rewrite, Stage]:
        stages = {}
        for rewrite, instances in self.expansion.rewrites.items():
            try:
                with growing(f'rewrite "{rewrite.name}"', rewrite.span, self.max_states):
                    symbols = sorted(self.pairs.resting)
                    stages[rewrite] = compile_rewrite(
                        rewrite, instances, self.alphabet, symbols, self.max_states
                    )
            except Fault as fault:
                self._report.add(fault.diagnostic)
        return stages

    def rewritten(self, words: Graph, after: bool) -> Graph:
        """Apply the rewrite rules that stand before, or after, the two-level rules."""
        for rewrite in self.grammar.rewrites:
            if rewrite.after == after:
                stage = self.rewrites[rewrite]
                with growing(f'rewrite "{rewrite.name}"', rewrite.span, self.max_states):
                    paired = stage.paired(words)
                    if any(
                        stage.pairs[p - 1][0] != stage.pairs[p - 1][1]
                        for p in np.unique(paired.output)
                        if p
                    ):
                        self.applied.add(rewrite)
                    words = stage.surfaces(paired).minimal(self.max_states)
        return words

    def surfaces(self, lexical_form: Symbols) -> Graph:
        """What all the rules make of one lexical form."""
        symbols = [self.alphabet.numbers[symbol] for symbol in lexical_form]
        words = self.rewritten(line(np.zeros(len(symbols)), symbols), after=False)
        return self.rewritten(self.two_level.apply(words), after=True)

    def _build_words(self, longer: list[str]) -> Graph:
        if self.grammar.lexicons:
            builder = LexiconBuilder(
                self.grammar, self.expansion.entries, self.labels, self.max_states
            )
            words = Graph.from_fst(minimal(builder.build().to_fst(), self.max_states))
        else:
            words = any_string(self.labels, longer, self.max_states)
        analyses = self._showing(words, self.columns.analysis)
        words = constrained(
            analyses, self.expansion.forbidden, self.alphabet, self._report, self.max_states
        )
        return self._showing(words, self.columns.lexical)

    def _showing(self, words: Graph, side: Ints) -> Graph:
        """With one side of the labels as outputs. Rules and constraints do not see flags."""
        return words.relabelled(
            words.input, np.where(side < self.alphabet.first_flag, side, 0)[words.input]
        )

    def spelt(self, path: list[tuple[int, int]]) -> tuple[str, str]:
        """The analysis and the lexical form of a path."""
        labels = [label for label, _ in path]
        return self.alphabet.spelt(self.columns.analysis[labels]), self.alphabet.spelt(
            self.columns.lexical[labels]
        )

    def entries_on(self, path: list[tuple[int, int]]) -> list[Entry]:
        """The entries that a path goes through. The first call builds the words again."""
        if not self.grammar.lexicons:
            return []
        entries, traced = self._traced
        labels = [label for label, _ in path if label]
        found = Graph.from_fst(pynini.compose(traced, line(labels, labels).to_fst())).shortest()[0]
        return [
            entries[label - LexiconBuilder.first_trace] for label, output in found if not output
        ]

    @cached_property
    def _traced(self) -> tuple[list[Entry], Fst]:
        builder = LexiconBuilder(
            self.grammar, self.expansion.entries, self.labels, 1 << 30, traced=True
        )
        graph = builder.build()
        outputs = np.where(graph.input < builder.first_trace, graph.input, 0)
        return builder.entries, graph.relabelled(graph.input, outputs).to_fst().arcsort("olabel")
