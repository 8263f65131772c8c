"""The map of the lexicons: which leads to which."""

from fstlib.errors import InputError

from ..building import working_room
from ..diagnostics import CompileError, did_you_mean
from ..model import ROOT, Choice, Lexicon, Name, Pattern, Repetition, Sequence, parts
from ..workbench import Draft
from ..workbench.telling import place
from .diagram import Arc, Diagram, Node

READABLE_ARCS = 70
"""Without a depth, the map stops growing here."""

MAX_MAP_ARCS = 600
"""With one, here."""


def draw_lexicons(draft: Draft, start: str = ROOT, depth: int | None = None) -> Diagram:
    """The lexicons within `depth` continuations of `start`.

    A continuation with several steps is a node of its own. A lexicon with a double border has an
    entry with no continuation, and a dashed one has continuations that are not drawn.
    """
    lexicons = draft.grammar.lexicons
    if draft.report.errors:
        raise CompileError(draft.report.diagnostics)
    if not lexicons:
        raise InputError("this grammar has no lexicon")
    if start not in lexicons:
        hint = did_you_mean(start, lexicons, f"words start at `{ROOT}`")
        raise InputError(f"no lexicon is named `{start}`; {hint}")
    budget = READABLE_ARCS if depth is None else MAX_MAP_ARCS
    diagram, cut = Diagram([]), 0
    nodes: dict[str, int] = {}
    sequences: dict[str, int] = {}
    queue: list[tuple[str, int]] = []

    def reach(name: str, distance: int) -> int:
        if name not in nodes:
            nodes[name] = diagram.add(_node(lexicons[name]))
            queue.append((name, distance))
        return nodes[name]

    reach(start, 0)
    for name, distance in queue:
        with working_room():
            ways = _ways(lexicons[name])
        for text, way in ways.items():
            steps = [p.name for p in parts(way) if isinstance(p, Name) and p.name in lexicons]
            if distance == depth or len(diagram.arcs) >= budget:
                diagram.nodes[nodes[name]] = diagram.nodes[nodes[name]]._replace(kind="cut")
                cut += 1
                break
            if isinstance(way, Name):
                diagram.arcs += [Arc(nodes[name], reach(step, distance + 1)) for step in steps]
                continue
            if text not in sequences:
                sequences[text] = own = diagram.add(Node("sequence", (text,), place(way.span)))
                shown = list(dict.fromkeys(steps))[:READABLE_ARCS]
                diagram.arcs += [Arc(own, reach(step, distance + 1)) for step in shown]
            diagram.arcs.append(Arc(nodes[name], sequences[text]))
    diagram.caption.append(f"{len(nodes):,} of {len(lexicons):,} lexicons, from {start}")
    diagram.caption += ["a dashed one has continuations that are not drawn"] * bool(cut)
    return diagram


def _node(lexicon: Lexicon) -> Node:
    count = len(lexicon.entries)
    ends = any(entry.continuation is None for entry in lexicon.entries)
    lines = lexicon.name.name, f"{count:,} {'entry' if count == 1 else 'entries'}"
    return Node("end" if ends else "lexicon", lines, place(lexicon.name.span))


def _ways(lexicon: Lexicon) -> dict[str, Pattern]:
    """Its different continuations, by their text. A plain choice counts as several."""
    patterns = {id(e.continuation): e.continuation for e in lexicon.entries if e.continuation}
    found = {}
    for pattern in patterns.values():
        plain = isinstance(pattern, Choice) and all(isinstance(p, Name) for p in pattern.items)
        for way in pattern.items if isinstance(pattern, Choice) and plain else (pattern,):
            while isinstance(way, Sequence) and len(way.items) == 1:
                way = way.items[0]
            if text := _written(way):
                found[text] = way
    return found


def _written(pattern: Pattern) -> str:
    match pattern:
        case Name(name):
            return name
        case Sequence(items):
            return " ".join(map(_written, items))
        case Repetition(item):
            return f"{item.name}*" if isinstance(item, Name) else f"[ {_written(item)} ]*"
        case Choice(items):
            texts = [text for text in map(_written, items) if text]
            choice = texts[0] if len(texts) == 1 else f"{{ {', '.join(texts)} }}"
            return f"({choice})" if len(texts) < len(items) else choice
    return ""
