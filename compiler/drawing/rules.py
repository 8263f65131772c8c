"""The automaton of a rule: finding its tables by its name, and drawing as much as fits."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fstlib.errors import InputError

from ..automata.regular import Table
from ..automata.steps import Step
from ..automata.words import Words
from ..building import working_room
from ..diagnostics import counted, did_you_mean, listed
from ..workbench import Draft
from .automaton import Automaton, intersection
from .diagram import Arc, Diagram, Node
from .naming import Names

MAX_RULE_ARCS = 100
"""Of a rule with more, the states nearest to the start are drawn."""


class _Part(NamedTuple):
    """`sharing` are the other rules whose `=>` contexts its tables hold too."""

    name: str
    step: Step
    tables: list[Table]
    sharing: list[str]


def rule_names(draft: Draft) -> list[str]:
    """Of the rules that can be drawn, in the order in which they apply."""
    return list(dict.fromkeys(part.name for part in _parts(draft.network)))


def draw_rule(draft: Draft, name: str) -> Diagram:
    """Rules with one name, such as those of a `rewrite` block, each get their own automaton."""
    network, names = draft.network, rule_names(draft)
    parts = [part for part in _parts(network) if part.name == name]
    if not names:
        raise InputError("this grammar has no two-level rule and no `rewrite` block to draw")
    if not parts:
        known = listed([*(f"`{each}`" for each in names[:12]), *["others"] * (len(names) > 12)])
        hint = did_you_mean(name, names, f"the grammar has {known}")
        raise InputError(f"no rule is named `{name}`; {hint}")
    diagram, size, drawn = Diagram([]), 0, 0
    budget = MAX_RULE_ARCS // min(len(parts), 4)
    for number, part in enumerate(parts, 1):
        with working_room():
            automaton = _automaton(part)
            size += len(automaton.final)
            if len(diagram.arcs) < MAX_RULE_ARCS:
                start = f"rule {number}" if len(parts) > 1 else "start"
                own = Names(network, part.step, automaton)
                drawn += _draw(diagram, start, automaton, own, budget)
    title = f'rule "{name}"' if parts[0].step.rules else parts[0].step.title
    cut = f", of which {drawn} are drawn" * (drawn < size)
    diagram.caption.append(f"{title}: {counted(size, 'state')}{cut}")
    if sharing := dict.fromkeys(f'"{other}"' for part in parts for other in part.sharing):
        diagram.caption.append(f"with the => contexts of {listed(list(sharing)[:5])}")
    return diagram


def _parts(network: Words) -> Iterator[_Part]:
    for step in network.steps:
        if step.rules:
            constraints = step.rules.constraints
            rules = {rule for constraint in constraints for rule in constraint.rules}
            for rule in sorted(rules, key=lambda rule: (rule.span.source.name, rule.span.start)):
                own = [constraint for constraint in constraints if rule in constraint.rules]
                others = [r.name for each in own for r in each.rules if r.name != rule.name]
                yield _Part(rule.name, step, [each.table for each in own], others)
        elif step.stage:
            name = step.title.removeprefix('rewrite "').removesuffix('"')
            yield _Part(name, step, list(step.stage.tables), [])


def _automaton(part: _Part) -> Automaton:
    assert part.step.stage
    automaton = intersection(part.name, part.tables, part.step.stage.pairs)
    return automaton if part.step.rules or not automaton.final else automaton.fused()


def _draw(diagram: Diagram, title: str, automaton: Automaton, names: Names, budget: int) -> int:
    """Add the first states, until the budget of arcs is spent. Return how many."""
    rows: list[list[int]] = []
    for row in automaton.targets:
        if (budget := budget - len({*row.tolist()} - {-1})) < 0 and rows:
            break
        rows.append(row.tolist())
    first, hidden = len(diagram.nodes), len(automaton.final) - len(rows)
    for number, final in enumerate(automaton.final[: len(rows)], 1):
        diagram.add(Node("final" if final else "state", (str(number),)))
    if hidden or not rows:
        diagram.add(Node("cut", (counted(hidden, "more state") if rows else "accepts nothing",)))
    diagram.arcs.append(Arc(diagram.add(Node("start", (title,))), first))
    for source, targets in enumerate(rows, first):
        arcs: dict[int, int] = defaultdict(int)
        for index, target in enumerate(targets):
            if target >= 0:
                arcs[first + min(target, len(rows))] |= 1 << index
        diagram.arcs += [Arc(source, *each) for each in names.of_state(arcs).items()]
    return len(rows)
