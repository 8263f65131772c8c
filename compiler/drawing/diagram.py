"""Nodes and arcs with text on them, and that as DOT or SVG."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fstlib.errors import UnsupportedError

_LONGEST_LINE = 80
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BOX = 'shape=box style="rounded,filled" margin="0.14,0.07"'
_LOOKS = {
    "start": "shape=plaintext width=0 height=0",
    "state": "shape=circle width=0.4 margin=0",
    "final": "shape=doublecircle width=0.4 margin=0",
    "lexicon": f'{_BOX} fillcolor="#e8effc"',
    "end": f'{_BOX} fillcolor="#e4f4e9" peripheries=2',
    "sequence": 'shape=box style=dotted height=0.3 fontsize=11 margin="0.08,0.04"',
    "cut": 'shape=box style="rounded,dashed"',
    "obstacle": f'{_BOX} fillcolor="#fde9e7"',
}


class Node(NamedTuple):
    """`place` is where the grammar has it, as in `morphc why --json`."""

    kind: str
    lines: tuple[str, ...]
    place: dict[str, Any] | None = None


class Arc(NamedTuple):
    source: int
    target: int
    lines: tuple[str, ...] = ()


@dataclass
class Diagram:
    """An arc names nodes by their indexes. In SVG, the node with index 3 has the id `n3`."""

    caption: list[str]
    nodes: list[Node] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)
    downwards: bool = False

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def dot(self) -> str:
        caption = tuple(line for each in self.caption for line in textwrap.wrap(each, 70))
        lines = [
            f"graph [rankdir={'TB' if self.downwards else 'LR'} fontname=Helvetica fontsize=12"
            f" labelloc=t nodesep=0.22 ranksep=0.3 pad=0.15 nslimit=4 label={_quoted(caption)}]",
            'node [fontname=Helvetica fontsize=12 color="#44506a"]',
            'edge [fontname=Helvetica fontsize=11 color="#6b768c" arrowsize=0.7]',
            *(
                f"n{n} [id=n{n} class={node.kind} {_LOOKS[node.kind]} label={_quoted(node.lines)}]"
                for n, node in enumerate(self.nodes)
            ),
            *(
                f"n{arc.source} -> n{arc.target}"
                + f" [label={_quoted(arc.lines)}]" * bool(arc.lines)
                for arc in self.arcs
            ),
        ]
        return "digraph morphc {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    def svg(self) -> str:
        try:
            import pygraphviz  # type: ignore[import-untyped,import-not-found,unused-ignore]
        except ImportError:
            raise UnsupportedError(
                "SVG needs pygraphviz: pip install pygraphviz. DOT works without it"
            ) from None
        drawn: bytes = pygraphviz.AGraph(string=self.dot()).draw(format="svg", prog="dot")
        return drawn.decode()


def _quoted(lines: tuple[str, ...]) -> str:
    """Graphviz reads escapes such as `\\N`, and entities such as `&lt;`, even inside quotes."""
    escaped = (
        _UNPRINTABLE.sub(lambda found: f"U+{ord(found[0]):04X}", _shortened(line))
        .replace("\\", "\\\\")
        .replace('"', '\\"')
        .replace("&", "&amp;")
        for line in lines
    )
    return '"' + "\\n".join(escaped) + '"'


def _shortened(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"
