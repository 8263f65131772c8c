"""A grammar in HFST's formats as automata: its words, and what each layer makes of them."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from typing import NamedTuple

from ..diagnostics import Fault, Report
from ..kernel import acceptors
from ..kernel.acceptor import Acceptor
from ..memory import Memory
from ..model import BOUNDARY, Entry, Grammar, Pattern, RuleFile
from ..source import Span
from .alphabet import END, EPSILON, RESERVED
from .budget import growing
from .declarations import Declarations, FilePairs
from .graph import Graph
from .relations import Relations, symbols_of
from .scopes import TwoLevel
from .stages import Stage
from .steps import Step
from .twolc import compile_file
from .words import Words


class Level(NamedTuple):
    """A twolc file. `given` is what it gets, with an arc for each edge of the word."""

    declarations: Declarations
    pairs: FilePairs
    rules: TwoLevel
    stage: Stage
    given: Graph


class Cascade(Words):
    def __init__(
        self,
        grammar: Grammar,
        casing: Mapping[str, str],
        report: Report,
        max_states: int,
        memory: Memory,
    ) -> None:
        super().__init__(grammar, max_states, memory)
        self.levels: list[Level] = []
        files = {f: Declarations(f) for f in grammar.layers if isinstance(f, RuleFile)}
        ruled = dict.fromkeys(chain.from_iterable(each.symbols() for each in files.values()))
        self._number([*self._symbols(), *ruled], casing)
        self._relations = Relations(self.labels, max_states)
        with self.growing_words():
            self.words = words = self._words([symbol for symbol in ruled if len(symbol) > 1])
        for layer in grammar.layers:
            with growing("the lexicon with this", layer.span, max_states):
                if isinstance(layer, RuleFile):
                    words = self._ruled(words, files[layer], report)
                else:
                    apply = partial(
                        self._relations.applied, right=self._transducer(layer), inputs_too=False
                    )
                    self.steps.append(Step(_title(layer.span), layer.span, words, relation=apply))
                    words = apply(words)
                if layer is not grammar.layers[-1]:
                    words = words.minimal(max_states)
        self._filters = [self._transducer(each).inverted() for each in reversed(grammar.filters)]
        self.surface = words
        self.complete = not report.errors

    def _symbols(self) -> Iterator[str]:
        entries = self.entries
        patterns = [entry.pattern for entry in entries if entry.pattern]
        patterns += [each for each in self.grammar.layers if not isinstance(each, RuleFile)]
        yield from dict.fromkeys(chain.from_iterable([entry.analysis for entry in entries]))
        lexical = [entry.lexical for entry in entries if entry.lexical is not entry.analysis]
        yield from dict.fromkeys(chain.from_iterable(lexical))
        yield from chain.from_iterable(map(symbols_of, [*patterns, *self.grammar.filters]))

    def _number(self, symbols: list[str], casing: Mapping[str, str]) -> None:
        for reserved in {BOUNDARY, RESERVED[EPSILON], RESERVED[END]}.intersection(symbols):
            spans = (e.span for e in self.entries if reserved in (*e.analysis, *e.lexical))
            raise Fault(
                f"morphc keeps the symbol `{reserved}` for itself", next(spans, None), "rename it"
            )
        self.number(symbols, casing)
        for boundary in self.grammar.boundaries:
            if boundary not in symbols:
                raise Fault(f"the boundary `{boundary}` is no symbol of this grammar", None)
        self.boundaries = [self.alphabet.numbers[each] for each in self.grammar.boundaries]

    def _words(self, longer: list[str]) -> Graph:
        if self.grammar.lexicons:
            words = self.lexicon()
        else:
            symbols = [*self.characters(), *longer]
            words = Graph.from_acceptor(acceptors.any_of(self.labels[s, s] for s in symbols))
        return self.showing(words, self.labels.columns().lexical)

    def pattern(self, entry: Entry) -> Acceptor | None:
        return self._relations.entry(entry)

    def _transducer(self, pattern: Pattern) -> Graph:
        return self.labels.transducer(self._relations.relation(pattern))

    def _ruled(self, words: Graph, declarations: Declarations, report: Report) -> Graph:
        pairs = FilePairs(declarations, self.alphabet)
        rules = compile_file(declarations, pairs, report, self.max_states, self.memory)
        if report.errors:
            return words
        tables = [constraint.table for constraint in rules.constraints]
        stage = Stage.over(pairs.pairs, tables, self.alphabet, self.max_states, interleaved=True)
        self.levels.append(Level(declarations, pairs, rules, stage, given := words.framed(END)))
        span = declarations.file.span
        self.steps.append(Step(_title(span), span, words, stage, rules, pairs))
        return stage.apply(given)

    def filtered(self, analyser: Graph) -> Graph:
        for each in self._filters:
            analyser = self._relations.applied(analyser, each, False).minimal(self.max_states)
        return analyser


def _title(span: Span) -> str:
    return os.path.basename(span.source.name)
