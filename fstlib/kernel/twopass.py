"""Lookup in two passes, which never enters a dead end.

The compiler has determinised the input side of the transducer: a state here is a set of its states,
the members. `cells` is a double array, in which the arc for a symbol stands at its state's base
plus that symbol. Each arc points to one link for every member of its target. A link names a member
of the source that leads there, and the output on the way; siblings are the other ways.

For `spies`, the first pass reads s p i e s END and notes the links of six arcs. The second starts
at the one member after END, and follows links from right to left. One branch writes `+Noun+Pl` and
`y`, the other `+Verb+Pres+3sg` and `y`. Both then meet ORIGIN, which says that `sp` is output as it
is.
"""

import cython
from cython.cimports.fstlib.kernel.inline import prefetch, prepend
from cython.cimports.fstlib.kernel.layout import (
    CELL_BASE,
    CELL_FIELD,
    CELL_LINKS,
    COPY,
    END,
    LANES,
    LENGTH,
    ORIGIN,
    Link,
    Output,
)
from cython.cimports.fstlib.kernel.query import Query, Table
from cython.cimports.libc.string import memcpy

from ..container import Container

Branch = cython.struct(
    link=cython.size_t, position=cython.Py_ssize_t, start=cython.p_char, weight=cython.double
)
_CACHED_LINKS = cython.declare(cython.size_t, 1 << 15)  # up to here they need no fetching ahead


@cython.final
@cython.cclass
class TwoPass(Table):
    cells: cython.p_ulonglong
    links: cython.pointer[Link]
    cell_count: cython.size_t
    link_count: cython.size_t

    def __init__(self, container: Container, name: str) -> None:
        super().__init__(container, name)
        cells = self.section(f"{name}.cells", 8, cython.address(self.cell_count))
        links = self.section(f"{name}.links", cython.sizeof(Link), cython.address(self.link_count))
        self.cells = cython.cast(cython.p_ulonglong, cells)
        self.links = cython.cast(cython.pointer[Link], links)
        if not self.cell_count:
            self.damaged()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def walk(self, query: Query) -> cython.Py_ssize_t:
        base: cython.size_t = 0
        for position in range(query.length + 1):
            symbol = query.symbols[position]
            if base + symbol >= self.cell_count:
                return position
            cell = self.cells[base + symbol]
            if cython.cast(cython.ushort, cell) != symbol:
                return position
            query.sheet.steps[position] = cell >> CELL_LINKS
            prefetch(self.links + (cell >> CELL_LINKS))
            base = cell >> CELL_BASE & CELL_FIELD
        self._follow_links(query, query.sheet.steps)
        return query.length

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prepare(
        self, symbols: cython.p_ushort, size: cython.size_t, steps: cython.p_uint
    ) -> cython.bint:
        """The first pass for words that each end in END. Both arrays have room for twice `size`.

        One word's cells must be fetched one after another, and waiting for them is half the time of
        a lookup. So several lanes each take a stretch of the words, and move together, without a
        branch. A lane that has failed stays on the last cell, which is empty, until its word ends.
        One that starts inside a word writes nonsense there, which the lane before it overwrites.
        """
        cells: cython.p_ulonglong = self.cells
        last: cython.size_t = self.cell_count - 1
        stride: cython.size_t = size // LANES + 1
        rounds: cython.size_t = stride
        wanted = cython.declare(cython.size_t[LANES])  # each lane's next cell
        for lane in range(LANES):
            wanted[lane] = min(symbols[lane * stride], last)
            end: cython.size_t = (lane + 1) * stride
            while end < size and symbols[end - 1] != END:
                end += 1
            rounds = max(rounds, end - lane * stride)
        for offset in range(rounds):
            at: cython.size_t = offset
            for lane in range(LANES):
                symbol: cython.ushort = symbols[at]
                cell: cython.ulonglong = cells[wanted[lane]]
                cell |= -cython.cast(cython.longlong, cython.cast(cython.ushort, cell) != symbol)
                steps[at] = cell >> CELL_LINKS
                base: cython.size_t = 0 if symbol == END else cell >> CELL_BASE & CELL_FIELD
                wanted[lane] = min(base + symbols[at + 1], last)
                prefetch(cells + wanted[lane])
                at += stride
        if self.link_count > _CACHED_LINKS:
            for at in range(size):
                prefetch(self.links + min(steps[at], self.link_count))
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def finish(self, query: Query, steps: cython.p_uint) -> cython.int:
        if steps[query.length] != CELL_FIELD:
            self._follow_links(query, steps)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _follow_links(self, query: Query, steps: cython.p_uint) -> cython.int:
        room = query.stack.reserve((query.length + 1) * cython.sizeof(Branch))
        bottom = cython.cast(cython.pointer[Branch], room)
        top: cython.pointer[Branch] = bottom
        end: cython.p_char = query.output + query.max_bytes
        start: cython.p_char = end
        position: cython.Py_ssize_t = query.length
        index: cython.size_t = steps[position]
        weight: cython.double = 0
        output: Output = Output(0, 0)
        while True:
            if index >= self.link_count:
                self.damaged()
            link = self.links[index]
            if link.output + cython.sizeof(Output) > self.string_bytes:
                self.damaged()
            memcpy(cython.address(output), self.strings + link.output, cython.sizeof(Output))
            length: cython.size_t = output.length & LENGTH
            if length > link.output:
                self.damaged()
            if cython.cast(cython.size_t, start - query.output) < length + 4:
                query.too_long()
            top[0] = Branch(index + link.sibling, position, start, weight)
            top += link.sibling != 0
            if output.length & COPY:
                offset = query.offsets[position]
                start = prepend(start, query.encoded + offset, query.offsets[position + 1] - offset)
            start = prepend(start, self.strings + link.output - length, length)
            weight += output.weight
            if weight <= query.bound:
                if link.source != ORIGIN and position:
                    position -= 1
                    index = steps[position] + link.source
                    continue
                query.add(position, start, end - start, weight)
            if top == bottom:
                return 0
            top -= 1
            index, position, start, weight = top.link, top.position, top.start, top.weight
