"""Small graphs whose edges are entries and continuations, and the lexicons that they become."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ...model import KEYS, ROOT, Entry, Lexicon, Name, Pattern, Sequence, Symbols, parts
from ...source import Span


class Edge(NamedTuple):
    """It leads through `sides`, if it stands for an entry, and then through `steps`."""

    target: int
    span: Span
    steps: tuple[Pattern, ...] = ()
    sides: tuple[Symbols, Symbols] | None = None


class Lexicons:
    """Those made so far, each under a name of its own."""

    def __init__(self) -> None:
        self._made: dict[str, Lexicon] = {}
        self._titles = Counter([ROOT, KEYS])

    def new(self, title: str, span: Span, entries: Iterable[Entry] = ()) -> Lexicon:
        self._titles[title] += 1
        name = title if self._titles[title] == 1 else f"{title} #{self._titles[title]}"
        self._made[name] = Lexicon(Name(name, span), entries=list(entries))
        return self._made[name]

    def from_root(self, start: Name | None, span: Span) -> dict[str, Lexicon]:
        """What a word can reach from `start`, which is copied to be the root."""
        entries = self._made[start.name].entries if start else []
        pending = [Lexicon(Name(ROOT, span), entries=list(entries))]
        reached = {ROOT}
        for lexicon in pending:
            for continuation in {
                id(e.continuation): e.continuation for e in lexicon.entries
            }.values():
                for part in parts(continuation) if continuation else ():
                    if isinstance(part, Name) and part.name not in reached:
                        reached.add(part.name)
                        pending.append(self._made[part.name])
        return {lexicon.name.name: lexicon for lexicon in pending}


class Paths:
    """Node 0 is the start. `ends` has the nodes where a path may stop, with the reason's place."""

    def __init__(self) -> None:
        self.edges: list[list[Edge]] = [[]]
        self.ends: dict[int, Span] = {}
        self.titles: dict[int, str] = {}

    def node(self) -> int:
        self.edges.append([])
        return len(self.edges) - 1

    def link(self, source: int, target: int, span: Span, *steps: Pattern) -> int:
        self.edges[source].append(Edge(target, span, steps))
        return target

    def _live(self) -> set[int]:
        sources: list[list[int]] = [[] for _ in self.edges]
        for source, edges in enumerate(self.edges):
            for edge in edges:
                sources[edge.target].append(source)
        pending, live = list(self.ends), set(self.ends)
        for node in pending:
            for source in sources[node]:
                if source not in live:
                    live.add(source)
                    pending.append(source)
        return live

    def written(self, lexicons: Lexicons, title: str, span: Span) -> Name | None:
        """None if no path ends. Only a node with a choice or an entry becomes a lexicon."""
        live = self._live()
        if 0 not in live:
            return None
        edges = [[edge for edge in own if edge.target in live] for own in self.edges]
        made = {0: lexicons.new(title, span)}
        pending = [0]
        continuations: dict[tuple[int, int], Pattern | None] = {}

        def continuation(edge: Edge) -> Pattern | None:
            steps, node = list(edge.steps), edge.target
            while node and node not in self.ends and len(edges[node]) == 1:
                if edges[node][0].sides:
                    break
                steps += edges[node][0].steps
                node = edges[node][0].target
            if edges[node]:
                if node not in made:
                    place = edges[node][0].span
                    name = self.titles.get(node) or f"{title}, line {place.line}"
                    made[node] = lexicons.new(name, place)
                    pending.append(node)
                steps.append(made[node].name)
            return Sequence(tuple(steps), edge.span) if len(steps) > 1 else next(iter(steps), None)

        for node in pending:
            entries = made[node].entries
            for edge in edges[node]:
                key = edge.target, id(edge.steps)
                if key not in continuations:
                    continuations[key] = continuation(edge)
                analysis, lexical = edge.sides or ((), ())
                entries.append(Entry(analysis, lexical, edge.span, continuations[key]))
            if node in self.ends:
                entries.append(Entry((), (), self.ends[node]))
        return made[0].name
