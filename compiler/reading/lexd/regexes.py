"""An entry between slashes, as lexicons.

A group's options meet at the end of the last one, and a repeated group leads back from its own end.
So in `/a|(b)+/` the `a` also reaches the way back, and `abb` is a form, as it is in lexd.
"""

from dataclasses import dataclass, field
from itertools import product, zip_longest

from ...model import NOTHING, Name
from ...source import Span
from .paths import Edge, Lexicons, Paths
from .script import Regex, Run, Script, Segment
from .slips import Slips


def regex_lexicon(
    segment: Segment, title: str, script: Script, lexicons: Lexicons, slips: Slips
) -> Name:
    """`A(1):A(2)` may put the right side of another column after the expression."""
    assert segment.regex
    span = segment.span
    drawing = _Drawing(script, slips, span)
    paths = drawing.paths
    end = drawing.group(segment.regex, 0)
    if segment.right:
        paths.edges[end].append(Edge(end := paths.node(), span, sides=((), segment.right)))
    paths.ends[end] = span
    name = paths.written(lexicons, f"{title}, line {span.line}", span)
    assert name
    return name


@dataclass
class _Drawing:
    """Each method draws from a node, and returns the node where it ends."""

    script: Script
    slips: Slips
    span: Span
    paths: Paths = field(default_factory=Paths)

    def group(self, regex: Regex, start: int) -> int:
        paths, ends = self.paths, []
        for option in regex.options:
            node = start
            for item in option:
                if isinstance(item, Run):
                    node = self._run(item, node)
                else:
                    node = self.group(item, paths.link(node, paths.node(), self.span))
            ends.append(paths.link(node, paths.node(), self.span) if node == start else node)
        end, skipped = ends.pop(), regex.mode in ("?", "*")
        if paths.edges[end] and (ends or (skipped and len(regex.options[0]) > 1)):
            self.slips.add(
                "regex",
                "as in lexd, the last repetition can also follow the other choices",
                self.span,
                "to keep it apart, put `()` after it",
            )
        for other in [*ends, start] if skipped else ends:
            paths.link(other, end, self.span)
        if regex.mode in ("*", "+"):
            paths.link(end, start, self.span)
        return end

    def _run(self, run: Run, node: int) -> int:
        for left, right in zip_longest(run.left, run.right or (), fillvalue=(NOTHING,)):
            self.script.spend(len(left) * len(right), self.span, "pair smaller classes")
            pairs = zip(left, left, strict=True) if run.right is None else product(left, right)
            target = self.paths.node()
            self.paths.edges[node] += [
                Edge(target, self.span, sides=((a,), (b,))) for a, b in dict.fromkeys(pairs)
            ]
            node = target
        return node
