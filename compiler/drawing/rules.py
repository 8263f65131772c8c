"""The automaton of a rule: all its tables at once, minimal, over the pairs that it tells apart."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fstlib.errors import InputError, LimitError

from ..automata.alphabet import END
from ..automata.graph import Graph
from ..automata.regular import Table
from ..automata.steps import Step
from ..automata.words import Words
from ..building import working_room
from ..diagnostics import counted, did_you_mean, listed
from ..workbench import Draft
from .diagram import Arc, Diagram, Node
from .naming import Names

MAX_RULE_STATES = 20_000
"""A rule with more is refused."""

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
    diagram = Diagram([])
    with working_room():
        automata = [_automaton(part) for part in parts]
        budget, drawn = max(MAX_RULE_ARCS // len(parts), MAX_RULE_ARCS // 4), 0
        for number, (part, (graph, classes)) in enumerate(zip(parts, automata, strict=True), 1):
            if len(diagram.arcs) < MAX_RULE_ARCS:
                title = f"rule {number}" if len(parts) > 1 else "start"
                drawn += _draw(
                    diagram, title, graph, classes, Names(network, part.step, classes), budget
                )
    size = sum(graph.size for graph, _ in automata if graph.is_final.any())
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


def _automaton(part: _Part) -> tuple[Graph, dict[int, int]]:
    """With the label of each pair. twolc reads the edges as pairs, and they are left out."""
    assert part.step.stage
    pairs, tables = part.step.stage.pairs, part.tables
    labels: dict[tuple[int, ...], int] = {}
    classes, edge = {}, None
    for index, pair in enumerate(pairs):
        columns = tuple(int(table.columns[index]) for table in tables)
        if pair == (END, END):
            edge = columns
        else:
            classes[index] = labels.setdefault(columns, len(labels) + 1)
    rows = [table.rows.tolist() for table in tables]

    def after(state: tuple[int, ...], columns: tuple[int, ...] | None) -> tuple[int, ...]:
        if columns is None or -1 in state:
            return state
        return tuple(own[s][c] for own, s, c in zip(rows, state, columns, strict=True))

    states = [after((0,) * len(tables), edge)]
    numbers, arcs, final = {states[0]: 0}, [], []
    for source, state in enumerate(states):
        last = after(state, edge)
        final.append(-1 not in last and all(own[s][-1] for own, s in zip(rows, last, strict=True)))
        for columns, label in labels.items():
            if -1 not in (target := after(state, columns)):
                if numbers.setdefault(target, len(states)) == len(states):
                    states.append(target)
                arcs.append((source, label, label, numbers[target]))
        if len(states) > MAX_RULE_STATES:
            raise LimitError(
                f"`{part.name}` has more than MAX_RULE_STATES, {MAX_RULE_STATES:,} states, "
                "which is too many to draw"
            )
    sources, inputs, outputs, targets = np.array(arcs, np.int32).reshape(-1, 4).T
    graph = Graph.of(0, final, sources, inputs, outputs, targets).trimmed()
    return Graph.from_acceptor(graph.to_acceptor(2 * MAX_RULE_STATES)), classes


def _draw(
    diagram: Diagram, title: str, graph: Graph, classes: dict[int, int], names: Names, budget: int
) -> int:
    """Add the states, breadth first, until the budget of arcs is spent. Return how many."""
    if not graph.is_final.any():
        diagram.add(Node("obstacle", ("accepts nothing",)))
        return 0
    members: dict[int, int] = defaultdict(int)
    for index, label in classes.items():
        members[label] |= 1 << index
    order = [graph.start]
    leaving: dict[int, dict[int, int]] = {}
    for state in order:
        arcs: dict[int, int] = defaultdict(int)
        for arc in range(graph.first[state], graph.first[state + 1]):
            arcs[int(graph.target[arc])] |= members[int(graph.input[arc])]
        if (budget := budget - len(arcs)) < 0 and leaving:
            break
        leaving[state] = arcs
        order += [target for target in arcs if target not in order]
    nodes = {
        state: diagram.add(Node("final" if graph.is_final[state] else "state", (str(number),)))
        for number, state in enumerate(leaving, 1)
    }
    diagram.arcs.append(Arc(diagram.add(Node("start", (title,))), nodes[graph.start]))
    hidden = graph.size - len(nodes)
    rest = diagram.add(Node("cut", (counted(hidden, "more state"),))) if hidden else -1
    for state, arcs in leaving.items():
        merged: dict[int, int] = defaultdict(int)
        for target, mask in arcs.items():
            merged[nodes.get(target, rest)] |= mask
        diagram.arcs += [Arc(nodes[state], *each) for each in names.of_state(merged).items()]
    return len(nodes)
