cimport cython

from ...kernel.query cimport Buffer

cdef struct Node:
    double best         # the score of the best path that ends here
    double forward, backward
    float own, share    # its own score, and what `weigh` has added up for it
    int back            # the node before it on that path
    int position, option, state
    bint right

cdef struct Edge:
    int source, target
    float score, share

@cython.final
cdef class Trellis:
    cdef Buffer _nodes, _edges
    cdef Node* nodes
    cdef Edge* edges
    cdef int node_count, edge_count
    cdef bint keeps_edges
    cdef int begin(self, bint keeps_edges) except -1
    cdef int add(self, int position, int option, int state, float own) except -1
    cdef int keep(self, int source, int target, float score) except -1
    cdef double weigh(self, bint right_only, float sign) noexcept
    cdef list path(self, list columns)
    cdef list shares(self, list columns)

    cdef inline int link(self, int source, int target, float score) except -1:
        """Join two nodes. All links into a node are made before any out of it."""
        cdef Node* node = self.nodes + target
        cdef double total = self.nodes[source].best + score + node.own
        if total > node.best:
            node.best = total
            node.back = source
        return self.keep(source, target, score) if self.keeps_edges else 0
