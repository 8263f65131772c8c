"""The pairs of an analysis and a form that one compiled grammar has and another lacks.

The paths that only one has are found by subtracting acceptors. Such a path may be an old pair that
is aligned in another way, but only if the other grammar has a path among the forms and the analyses
of these. Narrowing both sides in turn settles nearly all, and lookups decide the rest.

In the minimal acceptor of the changed analyses, lemmas that take the same endings lead to one
state. Each such class gives the ending with the shortest changed form, its lemmas are looked up
with that ending, and those that change alike are one group.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from os.path import commonprefix
from statistics import mode
from typing import Literal, NamedTuple

import numpy as np

from fstlib import LimitError, Morphology

from ..automata.alphabet import OTHER, RESERVED, Alphabet
from ..automata.arcs import leaving
from ..automata.budget import growing
from ..automata.flags import eliminated
from ..automata.graph import Fst, Graph, Ints, Mask, line
from ..automata.labels import Labels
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

MAX_CLASSES = 500
"""The lemmas of the smaller classes after so many are one group, without examples."""

MAX_LEMMAS = 100_000
"""About so many are looked up. The others count with most of their class."""

Kind = Literal["changed", "gained", "lost"]
_EXAMPLES, _ROUNDS = 3, 4
_FLAG_STATES = 1_000_000


class Example(NamedTuple):
    analysis: str
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True)
class Group:
    """Lemmas whose forms change in the same letters, or that gain or lose the same tags.

    `change` is those letters, as `p -> b`, or those tags. A count is None if it has no end.
    """

    kind: Kind
    change: str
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
        self._whole = [self._by_analysis(each) for each in (old, new)]
        before, after = (algebra.projected(each, True) for each in (old, new))
        lost, lost_forms = self._only(old, new, self._old, self._new)
        gained, gained_forms = self._only(new, old, self._new, self._old)
        groups = [
            *self._groups(algebra.union([gained, lost]), algebra.both(before, after)),
            *self._groups(gained, algebra.without(after, before)),
            *self._groups(lost, algebra.without(before, after)),
        ]
        groups.sort(key=lambda group: min(map(_length, group.examples), default=(1 << 30, "")))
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
        """The paths of the pairs that only `one` has, and the forms that only it has."""
        algebra = self._algebra
        paths = doubtful = algebra.without(one, other)
        if paths.is_empty:
            return paths, paths
        forms = algebra.without(algebra.projected(paths, False), algebra.projected(other, False))
        for _ in range(_ROUNDS):
            other = self._among(other, doubtful)
            doubtful = self._among(doubtful, other)
        found = [algebra.without(paths, doubtful)]
        unsettled = self._labels.transducer(doubtful).shortest(MAX_LOOKUPS + 1)
        self._exhaustive &= len(unsettled) <= MAX_LOOKUPS
        for path in unsettled:
            form, analysis = (self._alphabet.spelt(side) for side in zip(*path, strict=True))
            if _has(having, form, analysis) and not _has(lacking, form, analysis):
                found.append(algebra.sequence(*(one_of([self._labels.pair(*arc)]) for arc in path)))
        return algebra.union(found), forms

    def _among(self, paths: Acceptor, others: Acceptor) -> Acceptor:
        """Those that have the form of one of the others, and the analysis of one."""
        if others.is_empty:
            return others
        algebra = self._algebra
        forms, analyses = (algebra.projected(others, lower) for lower in (False, True))
        return algebra.composition(algebra.composition(forms, paths), analyses)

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

    def _groups(self, paths: Acceptor, analyses: Acceptor) -> Iterator[Group]:
        """Of the changed paths that have one of these analyses."""
        analyses = self._algebra.both(self._algebra.projected(paths, True), analyses)
        if analyses.is_empty:
            return
        graph = self._labels.transducer(analyses).ending()
        cuts = (self._tags[graph.input] & (graph.source != graph.start)) | (graph.input == 0)
        lemmas, backwards = _ways(graph, ~cuts, graph.start), graph.reversed()
        endings = _ways(backwards, backwards.input >= 0, backwards.start)
        sizes = np.bincount(graph.source[cuts], endings[graph.target[cuts]], graph.size)
        states = sorted(
            np.flatnonzero((sizes > 0) & (lemmas > 0)).tolist(), key=lambda s: -lemmas[s]
        )
        changed = self._by_analysis(self._algebra.composition(paths, analyses))
        stems = graph.keeping(~cuts)
        routes, members = Routes(stems), self._members(stems, lemmas, sizes)
        found: dict[tuple[Kind, str], list[tuple[float, float, Example | None]]] = defaultdict(list)
        for rank, state in enumerate(states):
            stem = stems.input[routes.before(state)].tolist()
            tags = graph.input[cuts & (graph.source == state)] if rank < MAX_CLASSES else None
            if tags is None:
                found["changed", "in other ways"].append((lemmas[state], sizes[state], None))
            elif first := self._shortest(changed, stem, tags):
                lemma = self._alphabet.spelt(stem)
                ending = first.analysis.removeprefix(lemma)
                each = ((m, self._generated(m + ending)) for m in members.get(state, ()))
                known = [(_change(m, e), e) for m, e in each if set(e.old) != set(e.new)]
                for change, example in known:
                    found[change].append((1, sizes[state], example))
                if rest := lemmas[state] - len(known):
                    usual = mode([change for change, _ in known] or [_change(lemma, first)])
                    found[usual].append((rest, sizes[state], None if known else first))
        for key, own in found.items():
            counts, analysed, examples = zip(*own, strict=True)
            totals = _total(np.array(counts)), _total(np.multiply(counts, analysed))
            shortest = sorted(set(filter(None, examples)), key=_length)[:_EXAMPLES]
            yield Group(*key, *totals, tuple(shortest))

    def _members(self, stems: Graph, lemmas: np.ndarray, sizes: np.ndarray) -> dict[int, list[str]]:
        """The lemmas of each class, the shortest first, up to MAX_LEMMAS and before any cycle."""
        found: dict[int, list[str]] = defaultdict(list)
        texts = [self._alphabet.spelt([symbol]) for symbol in range(len(self._alphabet))]
        finite = stems.keeping(np.isfinite(lemmas[stems.target]))
        first, inputs, targets = (a.tolist() for a in (finite.first, finite.input, finite.target))
        ends, pending = (sizes > 0).tolist(), [(stems.start, "")]
        for state, text in pending:
            if ends[state]:
                found[state].append(text)
            if len(pending) < 10 * MAX_LEMMAS:
                arcs = range(first[state], first[state + 1])
                pending += [(targets[arc], text + texts[inputs[arc]]) for arc in arcs]
        return found

    def _generated(self, analysis: str) -> Example:
        return Example(
            analysis, *(tuple(g.generate(analysis, exact=True)) for g in (self._old, self._new))
        )

    def _by_analysis(self, paths: Acceptor) -> Fst:
        return self._labels.transducer(paths).inverted().to_fst().arcsort("ilabel")

    def _shortest(self, changed: Fst, stem: list[int], tags: Ints) -> Example | None:
        """The changed analysis with the shortest form that has this lemma and one of these tags."""
        import pynini

        size, rest = len(stem), np.arange(OTHER, len(self._alphabet))
        labels = np.concatenate([stem, tags, rest])
        source = np.concatenate([range(size), np.full(len(tags), size), rest * 0 + size + 1])
        target = np.concatenate([range(1, size + 1), size + 1 + (tags == 0), rest * 0 + size + 1])
        start = Graph.of(0, np.arange(size + 3) > size, source, labels, labels, target)
        own = Graph.from_fst(pynini.compose(start.to_fst(), changed))
        found = (self._example([s for s, _ in path if s]) for path in own.shortest())
        return next((example for example in found if example.old != example.new), None)

    def _example(self, symbols: list[int]) -> Example:
        """Its forms are found on the analysers, which have the variants that are not generated."""
        import pynini

        analysis, found = self._alphabet.spelt(symbols), []
        flags = list(range(self._alphabet.first_flag, len(self._alphabet)))
        given = line([s for s in symbols if s not in flags], 0).passing_over(flags)
        given = given.relabelled(given.input, given.input)
        for grammar, paths in zip((self._old, self._new), self._whole, strict=True):
            own = Graph.from_fst(pynini.compose(given.to_fst(), paths))
            forms = dict.fromkeys(self._spelt(own, 8))
            found.append(tuple(form for form in forms if _has(grammar, form, analysis)))
        return Example(analysis, *found)


def _length(example: Example) -> tuple[int, str]:
    return min(map(len, set(example.old) ^ set(example.new))), example.analysis


def _change(lemma: str, example: Example) -> tuple[Kind, str]:
    lost = [form for form in example.old if form not in example.new]
    gained = [form for form in example.new if form not in example.old]
    if not (example.old and example.new):
        return "gained" if gained else "lost", example.analysis.removeprefix(lemma)
    old, new = (lost or example.old)[0], (gained or example.new)[0]
    start = len(commonprefix([old, new]))
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    old, new = (form[start : len(form) - end] or "0" for form in (old, new))
    if lost and gained:
        return "changed", f"{old} -> {new}"
    return ("gained", f"{new} beside {old}") if gained else ("lost", f"{old} beside {new}")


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
