"""The pairs of an analysis and a form that one compiled grammar has and another lacks.

The paths that only one has are found by subtracting acceptors. Such a path is surely a new pair if
its form or its analysis is new. Otherwise it may be an old pair that is aligned in another way, and
a lookup decides. The changed analyses are then grouped by their first tags: in the minimal acceptor
of those analyses, all the lemmas that take the same endings lead to one state.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from fstlib import LimitError, Morphology

from ..automata.alphabet import OTHER, RESERVED, Alphabet
from ..automata.arcs import leaving
from ..automata.budget import growing
from ..automata.flags import eliminated
from ..automata.graph import Graph, Mask
from ..automata.labels import Labels
from ..automata.matching import matching
from ..automata.relations import Relations
from ..automata.routes import Routes
from ..diagnostics import CompileError, Fault
from ..export import transducer
from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import one_of
from ..limits import MAX_STATES
from ..model import NOTHING, Transducer
from ..source import Source, Span

MAX_LOOKUPS = 2000
"""Of the paths that only a lookup can decide, the shortest so many are looked up."""

_EXAMPLES = 3
_FLAG_STATES = 1_000_000


class Example(NamedTuple):
    analysis: str
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True)
class Group:
    """Lemmas whose shortest changed analysis ends alike. A count is None if it has no end."""

    kind: Literal["changed", "gained", "lost"]
    ending: str
    lemmas: int | None
    analyses: int | None
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Forms:
    count: int | None
    shortest: list[str]


@dataclass(frozen=True)
class Changes:
    """`gained` and `lost` are forms that only one grammar has, whatever their analyses.

    Unless `exhaustive`, lookups had to decide, and longer pairs may have changed too.
    """

    gained: Forms
    lost: Forms
    groups: list[Group]
    exhaustive: bool


def changes(
    old: Morphology, new: Morphology, listed: int = 10, max_states: int = MAX_STATES
) -> Changes:
    """`listed` is how many gained forms to give, and lost ones. Weights are not compared."""
    try:
        with growing("the comparison", None, max_states):
            return _Comparison(old, new, max_states).result(listed)
    except Fault as fault:
        raise CompileError([fault.diagnostic]) from None


class _Comparison:
    def __init__(self, old: Morphology, new: Morphology, max_states: int) -> None:
        self._old, self._new, self._exhaustive = old, new, True
        names = [name for each in (old, new) for name in each.facts.symbols[len(RESERVED) :]]
        self._alphabet = Alphabet(names, {})
        self._labels = Labels(self._alphabet)
        self._algebra = Relations(self._labels, max_states)
        self._algebra.limit = max_states
        self._tags = np.isin(self._alphabet.names, [*old.facts.tag_names, *new.facts.tag_names])
        self._analysers: list[Transducer] = []

    def result(self, listed: int) -> Changes:
        algebra = self._algebra
        old, new = self._relation(self._old), self._relation(self._new)
        self._graphs = [self._labels.transducer(each) for each in (old, new)]
        lost, lost_forms = self._only(old, new, self._old, self._new)
        gained, gained_forms = self._only(new, old, self._new, self._old)
        groups = [
            *self._groups("changed", algebra.both(gained, lost)),
            *self._groups("gained", algebra.without(gained, lost)),
            *self._groups("lost", algebra.without(lost, gained)),
        ]
        groups.sort(key=lambda g: min(map(len, (*g.examples[0].old, *g.examples[0].new))))
        forms = (
            self._forms(gained_forms, self._new, self._old, listed),
            self._forms(lost_forms, self._old, self._new, listed),
        )
        return Changes(*forms, groups, self._exhaustive)

    def _relation(self, grammar: Morphology) -> Acceptor:
        """From forms to analyses. Flags that cannot be eliminated stay, as symbols."""
        graph = transducer(grammar, "analyze")
        graph = replace(
            graph, weight=graph.weight * 0, final=np.where(graph.is_final, 0, graph.final)
        )
        if grammar.facts.first_flag < len(grammar.facts.symbols):
            try:
                graph = eliminated(graph, grammar, _FLAG_STATES)
            except LimitError:
                self._exhaustive = False
        names = NOTHING, NOTHING, *grammar.facts.symbols[OTHER:]
        self._analysers.append(Transducer(graph, names, Span(Source("the grammar", " "), 0, 1)))
        return self._algebra.relation(self._analysers[-1])

    def _only(
        self, one: Acceptor, other: Acceptor, having: Morphology, lacking: Morphology
    ) -> tuple[Acceptor, Acceptor]:
        """The analyses of the pairs that only `one` has, and the forms that only it has."""
        algebra = self._algebra
        paths = algebra.without(one, other)
        if paths.is_empty:
            return paths, paths
        forms, analyses = (
            algebra.without(algebra.projected(paths, lower), algebra.projected(other, lower))
            for lower in (False, True)
        )
        sure = algebra.union(
            [algebra.composition(forms, paths), algebra.composition(paths, analyses)]
        )
        doubtful = self._labels.transducer(algebra.without(paths, sure)).shortest(MAX_LOOKUPS + 1)
        self._exhaustive &= len(doubtful) <= MAX_LOOKUPS
        found = [algebra.projected(sure, True)]
        for path in doubtful:
            form, analysis = (self._alphabet.spelt(side) for side in zip(*path, strict=True))
            if _has(having, form, analysis) and not _has(lacking, form, analysis):
                symbols = self._labels.identities(symbol for _, symbol in path if symbol)
                found.append(algebra.sequence(*(one_of([symbol]) for symbol in symbols)))
        return algebra.union(found), forms

    def _spelt(self, graph: Graph, count: int) -> list[str]:
        return [
            self._alphabet.spelt(symbol for _, symbol in path) for path in graph.shortest(count)
        ]

    def _forms(
        self, forms: Acceptor, having: Morphology, lacking: Morphology, listed: int
    ) -> Forms:
        graph = self._labels.transducer(forms)
        shortest = dict.fromkeys(self._spelt(graph, listed))
        if not self._exhaustive:
            shortest = {
                f: None
                for f in shortest
                if having.analyze(f, exact=True) and not lacking.analyze(f, exact=True)
            }
        return Forms(
            _total(_ways(graph, graph.input >= 0, graph.start)[graph.is_final]), list(shortest)
        )

    def _groups(
        self, kind: Literal["changed", "gained", "lost"], analyses: Acceptor
    ) -> Iterator[Group]:
        if analyses.is_empty:
            return
        graph = self._labels.transducer(analyses).ending()
        cuts = (self._tags[graph.input] & (graph.source != graph.start)) | (graph.input == 0)
        lemmas = _ways(graph, ~cuts, graph.start)
        backwards = graph.reversed()
        endings = _ways(backwards, backwards.input >= 0, backwards.start)
        routes = Routes(graph)
        found: dict[str, list[int]] = defaultdict(list)
        onwards: dict[int, str] = {}
        for arc in np.flatnonzero(cuts & (lemmas[graph.source] > 0)).tolist():
            if (target := int(graph.target[arc])) not in onwards:
                onwards[target] = self._alphabet.spelt(graph.input[routes.onwards(target)])
            found[self._alphabet.spelt(graph.input[arc : arc + 1]) + onwards[target]].append(arc)
        for ending, arcs in found.items():
            sources, final = graph.source[arcs], np.full(graph.size, np.inf, np.float32)
            final[sources] = 0
            stems = self._spelt(replace(graph.keeping(~cuts), final=final), 4 * _EXAMPLES)
            differing = (
                e for e in map(self._example, (s + ending for s in stems)) if e.old != e.new
            )
            examples = tuple(islice(differing, _EXAMPLES))
            counts = _total(lemmas[sources]), _total(lemmas[sources] * endings[graph.target[arcs]])
            if examples:
                yield Group(kind, ending, *counts, examples)

    def _example(self, analysis: str) -> Example:
        """Its forms are found on the analysers, which have the variants that are not generated."""
        found = []
        for grammar, graph in (self._old, self._graphs[0]), (self._new, self._graphs[1]):
            own = matching(graph, graph.output, [analysis], self._alphabet).inverted()
            forms = dict.fromkeys(self._spelt(own, 8))
            found.append(tuple(form for form in forms if _has(grammar, form, analysis)))
        return Example(analysis, *found)


def _has(grammar: Morphology, form: str, analysis: str) -> bool:
    return analysis in grammar.analyze(form, exact=True)


def _ways(graph: Graph, arcs: Mask, start: int) -> np.ndarray:
    """For each state, how many paths of these arcs lead to it: infinity after a cycle."""
    own = replace(graph.keeping(arcs), start=start)
    reached = own.reached(own.source == start, along=own.input >= 0)
    reached[start] = True
    own = own.keeping(reached[own.source])
    ways, entering = np.zeros(graph.size), np.bincount(own.target, minlength=graph.size)
    ways[start] = 1
    ready = np.flatnonzero(reached & (entering == 0))
    while len(ready):
        taken, _ = leaving(own, ready)
        np.add.at(ways, own.target[taken], ways[own.source[taken]])
        np.subtract.at(entering, own.target[taken], 1)
        ready = np.unique(own.target[taken][entering[own.target[taken]] == 0])
    return np.where(entering > 0, np.inf, ways)


def _total(counts: np.ndarray) -> int | None:
    return int(counts.sum()) if np.isfinite(counts).all() else None
