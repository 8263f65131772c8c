"""The paths of one word through the lexicons. Readings share the entries that they start with."""

import textwrap
from collections.abc import Iterator
from typing import Any

from fstlib.errors import InputError

from ..diagnostics import counted
from ..workbench import Draft
from ..workbench.telling import Data, as_data
from ..workbench.why import why
from .diagram import Arc, Diagram, Node

MAX_PATHS = 12
_RULES_OF_ENTRY = 4


def draw_word(draft: Draft, item: str) -> Diagram:
    """`item` is a word or an analysis. If it fails, its near misses end in what stops them."""
    data = as_data(why(draft, item))
    readings = data["readings"] or data["misses"]
    if not readings:
        raise InputError(f"`{item}` has no path to draw; `morphc why` says how far it gets")
    count = counted(len(readings), "path") if data["works"] else "no path; the nearest are drawn"
    cut = f", of which {MAX_PATHS} are drawn" * (len(readings) > MAX_PATHS)
    diagram = Diagram([f"{data['item']}: {count}{cut}"], downwards=True)
    start = diagram.add(Node("start", ("start",)))
    shared: dict[tuple[Any, ...], int] = {}
    for reading in readings[:MAX_PATHS]:
        at = start
        for passed, node in _stops(reading):
            key = at, passed, node.lines, str(node.place)
            if key not in shared:
                shared[key] = diagram.add(node)
                diagram.arcs.append(Arc(at, shared[key], tuple(f" {name}" for name in passed)))
            at = shared[key]
    return diagram


def _stops(reading: Data) -> Iterator[tuple[tuple[str, ...], Node]]:
    """Each node, after the lexicons that are passed on the way to it and add nothing."""
    passed: list[str] = []
    owners = reading["entry_of_column"]
    for number, entry in enumerate(reading["entries"]):
        if lines := _lines(reading, [at for at, owner in enumerate(owners) if owner == number]):
            yield tuple(passed), Node("lexicon", (entry["lexicon"], *lines), entry["place"])
            passed = []
        else:
            passed.append(entry["lexicon"])
    for column in range(0 if reading["entries"] else len(owners)):
        if lines := _lines(reading, [column]):
            yield (), Node("lexicon", lines)
    if obstacles := reading["obstacles"]:
        said = [line for o in obstacles for line in (o["title"], *textwrap.wrap(o["wanted"], 40))]
        yield tuple(passed), Node("obstacle", tuple(said), obstacles[0]["place"])
    else:
        analysis = textwrap.wrap(reading["analysis"], 40)
        weight = [f"weight {reading['weight']:g}"] * bool(reading["weight"])
        yield tuple(passed), Node("end", (reading["word"], *analysis, *weight))


def _lines(reading: Data, columns: list[int]) -> tuple[str, ...]:
    """What these columns have on each level, and the rules that change them."""
    analysis, lexical, *later = (
        "".join(level["cells"][at] for at in columns) for level in reading["levels"]
    )
    surface = later[-1] if later else lexical
    if not (analysis or lexical or surface):
        return ()
    rules = dict.fromkeys(
        f"{change['pair']} by {cause['title']}"
        for change in reading["changes"]
        for cause in change["causes"]
        if change["column"] in columns and cause["title"].startswith(("rule ", "rewrite "))
    )
    sides = " : ".join(side or "0" for side in dict.fromkeys((analysis, lexical)))
    return sides + f" → {surface or '0'}" * (surface != lexical), *list(rules)[:_RULES_OF_ENTRY]
