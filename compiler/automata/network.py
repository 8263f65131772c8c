"""A grammar in our language as automata: the words, the stages of rules, and the result of both."""

from collections.abc import Mapping
from functools import partial
from itertools import chain

import numpy as np

from ..diagnostics import Fault, Report
from ..kernel import acceptors
from ..kernel.acceptor import Acceptor
from ..memory import Memory
from ..model import BOUNDARY, Entry, Grammar, Rewrite, Symbols
from . import continuations
from .budget import growing
from .constraints import constraints
from .expansion import expand
from .graph import Graph, line
from .pairs import Pairs
from .patterns import Leaf
from .regular import Automata, bits, fold, mask_of
from .rewrites import compile_rewrite
from .stages import Stage
from .steps import Step
from .twolevel import compile_rules
from .words import Words

TAG_STARTS = ("+", "^", "<")
"""`?` does not match these, or generation would take a tag for letters of the stem."""


class Network(Words):
    """`words` is `unconstrained` less what the `constraints` forbid.

    `lexical` is what the two-level rules get, and `paired` what they make of it.
    """

    def __init__(
        self,
        grammar: Grammar,
        casing: Mapping[str, str],
        report: Report,
        max_states: int,
        memory: Memory,
    ) -> None:
        super().__init__(grammar, max_states, memory)
        self._report = report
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
        self.number([*self.analysis_symbols, *lexical], casing)
        self.boundaries = [self.alphabet.boundary]
        self.pairs = Pairs(self.alphabet, self.expansion, lexical, report)
        self.applied: set[Rewrite] = set()
        if self.expansion.spoilt:
            return
        self.rules = compile_rules(grammar, self.expansion, self.pairs, report, max_states, memory)
        tables = [constraint.table for constraint in self.rules.constraints]
        self.two_level = Stage.over(self.pairs.pairs, tables, self.alphabet, max_states)
        self.rewrites = self._compile_rewrites()
        if not buildable or len(self.rewrites) < len(grammar.rewrites):
            return
        with self.growing_words():
            self.words = self._build_words([s for s in lexical if len(s) > 1 and s != BOUNDARY])
            self.lexical = self._rewritten(self.words, after=False)
        with growing("the lexicon with its rules", self.root, max_states):
            self.paired = self.two_level.paired(self.lexical)
        own = self.lexical, self.two_level, self.rules, self.pairs
        self.steps.append(Step("the two-level rules", None, *own))
        self.surface = self._rewritten(self.two_level.surfaces(self.paired), after=True)
        self.complete = True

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

    def _rewritten(self, words: Graph, after: bool) -> Graph:
        """Apply the rewrite rules that stand before, or after, the two-level rules."""
        for rewrite in self.grammar.rewrites:
            if rewrite.after == after:
                stage = self.rewrites[rewrite]
                self.steps.append(Step(f'rewrite "{rewrite.name}"', rewrite.span, words, stage))
                with growing(f'rewrite "{rewrite.name}"', rewrite.span, self.max_states):
                    paired = stage.paired(words)
                    if any(
                        stage.pairs[p - 1][0] != stage.pairs[p - 1][1]
                        for p in np.unique(paired.output)
                        if 0 < p <= len(stage.pairs)
                    ):
                        self.applied.add(rewrite)
                    words = stage.surfaces(paired).minimal(self.max_states)
        return words

    def surfaces(self, lexical_form: Symbols) -> Graph:
        """What all the rules make of one lexical form."""
        symbols = [self.alphabet.numbers[symbol] for symbol in lexical_form]
        words = line(np.zeros(len(symbols)), symbols)
        for step in self.steps:
            words = step.apply(words) if step.rules else step.apply(words).minimal(self.max_states)
        return words

    def _build_words(self, longer: list[str]) -> Graph:
        words = self.lexicon() if self.grammar.lexicons else self._any_string(longer)
        self.unconstrained, forbidden, report = words, self.expansion.forbidden, self._report
        analyses = self.showing(words, self.columns.analysis)
        make = partial(constraints, analyses, forbidden, self.alphabet, report, self.max_states)
        words, self.constraints = self.memory.recall(
            "constraints", (words, forbidden), make, report
        )
        return self.showing(words, self.columns.lexical)

    def _any_string(self, longer: list[str]) -> Graph:
        """The lexicon of a grammar that has none. `+` is the boundary."""
        pairs = [(s, BOUNDARY if s == "+" else s) for s in (*self.characters(), *longer)]
        return Graph.from_acceptor(acceptors.any_of(self.labels[pair] for pair in pairs))

    def patterns(self) -> object:
        return self.expansion.entries

    def pattern(self, entry: Entry) -> Acceptor | None:
        def leaf_mask(leaf: Leaf) -> int:
            if leaf.lexical is None and leaf.surface is None:
                return mask_of(self.labels[c, c] for c in self.characters() if c not in TAG_STARTS)
            if leaf.lexical is None or leaf.surface is None:
                raise Fault(
                    "in an entry, `?` stands for the same character on both sides", leaf.span
                )
            return 1 << self.labels["+" if leaf.lexical == BOUNDARY else leaf.lexical, leaf.surface]

        def labels(mask: int) -> list[int]:
            if mask & 1:
                raise Fault("an entry has no edge", entry.span)
            return list(bits(mask))

        if entry.span not in self.expansion.entries:
            return None
        term = fold(self.expansion.entries[entry.span], leaf_mask, 1)
        return Automata(labels, self.max_states).of(term)
