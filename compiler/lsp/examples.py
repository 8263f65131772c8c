"""What a compiled grammar shows of an entry or a symbol.

Words through `+Pl : +ler` are found in the lexicon with a mark on each entry. Of the paths that
pass its mark, the likeliest and shortest are taken, and only those go through the rules.
"""

from dataclasses import replace
from functools import cached_property
from itertools import takewhile, zip_longest

import numpy as np

from ..automata.graph import Fst, Graph, Ints
from ..automata.lexicons import LexiconBuilder
from ..automata.regular import bits
from ..model import Entry, Use
from ..workbench import Draft
from ..workbench.derivations import obeying
from .notations import notation_of, twolc
from .positions import line_span
from .questions import Answer, Forms, Pairs, Question

SHOWN_FORMS = 8
_TRIED_PATHS = (300, 3_000)  # constraints and rules may remove the first ones
_SYMBOL_COST, _GUESS_COST = 1.0, 1_000.0


class Examples:
    """Raises `CompileError` if the draft has no network."""

    def __init__(self, draft: Draft) -> None:
        self._files, self._network = draft.files, draft.network
        self._answers: dict[Question, Answer | None] = {}

    def answer(self, question: Question) -> Answer | None:
        if question not in self._answers:
            found = self._forms(question) if isinstance(question, Forms) else self._pairs(question)
            self._answers[question] = found
        return self._answers[question]

    def _pairs(self, question: Pairs) -> Answer | None:
        alphabet, rows = self._network.alphabet, []
        number = alphabet.numbers.get(question.symbol, -1)

        def written(side: int) -> str:
            name = alphabet.spelt([side])
            escaping = name and notation_of(question.path) is twolc
            return twolc.written("symbol", name) if escaping else name or "0"

        for step in self._network.steps:
            own = step.pairs
            pairs = [own.pairs[n] for n in bits(own.of_lexical(number))] if own else []
            if any(lexical != surface for lexical, surface in pairs):
                rows.append((" ".join(":".join(map(written, pair)) for pair in pairs),))
        if rows:
            return Answer("possible pairs of", question.symbol, tuple(rows))
        return self.answer(question.otherwise) if question.otherwise else None

    def _forms(self, question: Forms) -> Answer | None:
        entries = self._entries(question)
        if not entries:
            return None
        network, (marked, graph) = self._network, self._marked
        wanted = set(map(id, entries))
        marks = [n + LexiconBuilder.first_trace for n, e in enumerate(marked) if id(e) in wanted]
        graph = graph.passing(np.isin(graph.input, marks))
        labels = np.where(graph.input < LexiconBuilder.first_trace, graph.input, 0)
        graph = obeying(network, graph.relabelled(labels, network.columns.lexical[labels]))
        tries = (self._words(graph, count) for count in _TRIED_PATHS)
        rows = next(filter(None, tries), [])[:SHOWN_FORMS]
        title = "words through this entry" if rows else "no word was found through this entry"
        return Answer(title, rows=tuple(rows))

    def _entries(self, question: Forms) -> list[Entry]:
        """Those at the point, or else those of its line."""
        source = self._files.get(question.path)
        lines = source.text.split("\n") if source else []
        same = [number for number, line in enumerate(lines) if line == question.line]
        if not source or not same:
            return []
        _, start, end = line_span(source, min(same, key=lambda n: abs(n - question.point.line)))
        found = [
            entry
            for entry in self._network.entries
            if entry.span.source is source and entry.span.start < end and entry.span.end > start
        ]
        offset = start + question.point.column
        return [entry for entry in found if entry.span.start <= offset < entry.span.end] or found

    @cached_property
    def _marked(self) -> tuple[list[Entry], Graph]:
        own = self._network
        builder = LexiconBuilder(own.grammar.lexicons, own.pattern, own.labels, 1 << 30, True)
        return builder.entries, builder.build()

    @cached_property
    def _surface(self) -> Fst:
        return self._network.surface.to_fst().arcsort("ilabel")

    def _words(self, graph: Graph, count: int) -> list[tuple[str, str]]:
        """The analyses and surfaces of the first paths, with their lemmas taking turns."""
        import pynini

        network, columns, labels = self._network, self._network.columns, graph.input
        costs = np.maximum(columns.weight, 0) + _GUESS_COST * columns.uses[Use.GUESS_ONLY]
        costs += _SYMBOL_COST * (columns.analysis != 0) + _SYMBOL_COST / 4 * (columns.lexical != 0)
        weighted = replace(graph, output=labels, weight=(costs[labels] + 1e-3).astype(np.float32))
        first = pynini.shortestpath(weighted.to_fst(), nshortest=count)
        words = obeying(network, Graph.from_fst(pynini.compose(first, self._surface)))
        analyser = network.filtered(words.relabelled(words.output, columns.analysis[words.input]))
        best = Graph.from_fst(pynini.shortestpath(analyser.to_fst(), nshortest=count))
        spelt = network.alphabet.spelt
        found = sorted(
            (
                round(float(best.weight[p].sum()), 1),
                _symbols(best.output[p]),
                _symbols(best.input[p]),
            )
            for p in best.paths()
        )
        by_lemma: dict[tuple[int, ...], dict[tuple[str, str], None]] = {}
        for _, analysis, word in found:
            lemma = tuple(takewhile(lambda symbol: symbol < network.alphabet.first_tag, analysis))
            by_lemma.setdefault(lemma, {})[spelt(analysis), spelt(word)] = None
        return [row for rows in zip_longest(*by_lemma.values()) for row in rows if row]


def _symbols(labels: Ints) -> list[int]:
    """They sort as a paradigm does: letters by the alphabet, and tags as the grammar has them."""
    return [label for label in labels.tolist() if label]
