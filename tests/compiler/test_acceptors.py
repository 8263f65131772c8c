"""The kernel's automata against OpenFst's."""

import numpy as np
import pynini
from hypothesis import given, settings
from hypothesis import strategies as st
from morphc.automata.graph import Graph
from morphc.kernel import acceptors

LIMIT = 10_000


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 7))
    state = st.integers(0, size - 1)
    arcs = draw(st.lists(st.tuples(state, st.integers(0, 3), state), max_size=16))
    source, label, target = np.array(arcs, int).reshape(-1, 3).T
    final = draw(st.lists(st.booleans(), min_size=size, max_size=size))
    return Graph.of(draw(state), final, source, label, label, target)


def minimal(fst):
    return pynini.determinize(fst.copy().rmepsilon()).minimize()


def assert_same(acceptor, fst):
    expected = minimal(fst)
    assert acceptor.is_empty == (expected.num_states() == 0)
    if not acceptor.is_empty:
        assert len(acceptor) == expected.num_states()
        assert pynini.equivalent(Graph.from_acceptor(acceptor).to_fst(), expected)


@settings(max_examples=300)
@given(graphs(), graphs())
def test_every_operation_gives_the_minimal_acceptor(one, other):
    a, b = one.to_acceptor(LIMIT), other.to_acceptor(LIMIT)
    x, y = one.to_fst(), other.to_fst()
    assert_same(a, x)
    assert_same(acceptors.either(a, b, LIMIT), pynini.union(x, y))
    assert_same(acceptors.both(a, b, LIMIT), pynini.intersect(x, y))
    assert_same(acceptors.sequence([a, b], LIMIT), x + y)
    assert_same(acceptors.repeated(a, LIMIT), pynini.closure(x))
    if not b.is_empty:
        assert_same(acceptors.without(a, b, LIMIT), pynini.difference(x, minimal(y)))
    changed = np.array([0, 2, 0, 3])[one.input]
    assert_same(
        acceptors.mapped(a, {1: [2], 2: [0]}, LIMIT), one.relabelled(changed, changed).to_fst()
    )
    assert one.trimmed().size == max(x.copy().connect().num_states(), 1)
