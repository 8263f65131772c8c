"""The paths through a sentence: the best one (Viterbi), and each node's share of all of them.

A node is one option of one word. Node 0 stands before the sentence, and the last one after it.
Scores are logarithms, and a path's is the sum of its nodes' and its edges'.
"""

import cython
from cython.cimports.fstlib.kernel.query import Buffer
from cython.cimports.fstlib.tagging.kernel.trellis import Edge, Node
from cython.cimports.libc.math import INFINITY, expf, log1pf


class Trellis:
    def __init__(self) -> None:
        self._nodes, self._edges = Buffer(), Buffer()

    def begin(self, keeps_edges: cython.bint) -> cython.int:
        self.node_count = self.edge_count = 0
        self.keeps_edges = keeps_edges
        self.add(-1, 0, 0, 0)
        self.nodes[0].best = 0
        return 0

    def add(
        self, position: cython.int, option: cython.int, state: cython.int, own: cython.float
    ) -> cython.int:
        room = self._nodes.reserve((self.node_count + 1) * cython.sizeof(Node))
        self.nodes = cython.cast(cython.pointer[Node], room)
        node = self.nodes + self.node_count
        node.position, node.option, node.state, node.own = position, option, state, own
        node.best, node.back, node.share, node.right = -INFINITY, 0, 0, True
        self.node_count += 1
        return self.node_count - 1

    def keep(self, source: cython.int, target: cython.int, score: cython.float) -> cython.int:
        room = self._edges.reserve((self.edge_count + 1) * cython.sizeof(Edge))
        self.edges = cython.cast(cython.pointer[Edge], room)
        edge = self.edges + self.edge_count
        edge.source, edge.target, edge.score, edge.share = source, target, score, 0
        self.edge_count += 1
        return 0

    def weigh(self, right_only: cython.bint, sign: cython.float) -> cython.double:
        """Add `sign` times its probability to the share of each node and edge (forward-backward).

        With `right_only`, only the paths of right nodes count. Returns the logarithm of their sum.
        """
        nodes, last = self.nodes, self.node_count - 1
        for i in range(self.node_count):
            nodes[i].forward = nodes[i].backward = -INFINITY
        nodes[0].forward = nodes[last].backward = 0
        for i in range(self.edge_count):
            edge = self.edges + i
            source, target = nodes + edge.source, nodes + edge.target
            if not right_only or (source.right and target.right):
                target.forward = _sum(target.forward, source.forward + edge.score + target.own)
        total: cython.double = nodes[last].forward
        for i in range(self.edge_count - 1, -1, -1):
            edge = self.edges + i
            source, target = nodes + edge.source, nodes + edge.target
            if not right_only or (source.right and target.right):
                rest: cython.double = edge.score + target.own + target.backward
                source.backward = _sum(source.backward, rest)
                share: cython.float = sign * expf(source.forward + rest - total)
                edge.share += share
                target.share += share
        return total

    def path(self, columns: list) -> list:
        """The option of each column that the best path takes."""
        chosen = [None] * len(columns)
        node = self.nodes + self.nodes[self.node_count - 1].back
        while node.position >= 0:
            chosen[node.position] = cython.cast(list, columns[node.position])[node.option]
            node = self.nodes + node.back
        return chosen

    def shares(self, columns: list) -> list:
        """The probability of each option of each column."""
        self.weigh(False, 1)
        found = [[0.0] * len(column) for column in columns]
        for i in range(1, self.node_count - 1):
            found[self.nodes[i].position][self.nodes[i].option] += self.nodes[i].share
        return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _sum(a: cython.double, b: cython.double) -> cython.double:
    """Of two numbers that are given as logarithms."""
    high, low = max(a, b), min(a, b)
    return high + log1pf(expf(low - high)) if low > high - 15 else high
