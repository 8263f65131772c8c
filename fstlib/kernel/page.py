"""The lines of a listing that are waiting to be read, and the runs among them that can recur.

What follows a state is the same however the state was reached. After `gel+Verb+Pos+Fut` has been
listed with all its endings, `gel+Verb+Neg+Fut` reaches the same state, and its lines are those
again with another start. Copying them is ten times quicker than finding them.
"""

import cython
from cython.cimports.fstlib.kernel.inline import append
from cython.cimports.fstlib.kernel.page import Row, Run
from cython.cimports.fstlib.kernel.query import Buffer
from cython.cimports.libc.string import memset

_SLOT_BITS = cython.declare(cython.int, 12)
_FEW_ROWS = cython.declare(cython.size_t, 64)  # too few to be worth clearing the slots for


class Page:
    def __init__(self, form_first: bool) -> None:
        self.lines, self._rows, self._runs = Buffer(), Buffer(), Buffer()
        self.lines.reserve(0)
        self._form_first = form_first
        self.count = self.turns = 0

    def row(self, index: cython.size_t) -> cython.pointer[Row]:
        return cython.cast(cython.pointer[Row], self._rows.data) + index

    def turn(self) -> cython.void:
        """Forget the lines, and with them the runs."""
        self.count = self.lines.size = self._rows.size = self._runs.size = 0
        self.turns += 1

    def _new_row(
        self, analysis_size: cython.size_t, form_size: cython.size_t, weight: cython.double
    ) -> cython.pointer[Row]:
        size: cython.size_t = analysis_size + form_size + 2
        self.lines.reserve(size)
        self._rows.reserve(cython.sizeof(Row))
        row = self.row(self.count)
        row.analysis = self.lines.size + (form_size + 1 if self._form_first else 0)
        row.form = self.lines.size + (0 if self._form_first else analysis_size + 1)
        row.analysis_size, row.form_size, row.weight = analysis_size, form_size, weight
        self.lines.size += size
        self._rows.size += cython.sizeof(Row)
        self.count += 1
        return row

    def add(
        self,
        analysis: cython.p_char,
        analysis_size: cython.size_t,
        form: cython.p_char,
        form_size: cython.size_t,
        weight: cython.double,
    ) -> cython.int:
        row = self._new_row(analysis_size, form_size, weight)
        _write(self.lines.data, row, analysis, analysis_size, analysis, form, form_size, form)
        return 0

    def _slot(self, key: cython.ulonglong) -> cython.pointer[Run]:
        scrambled: cython.ulonglong = key * cython.cast(cython.ulonglong, 0x9E3779B97F4A7C15)
        return cython.cast(cython.pointer[Run], self._runs.data) + (scrambled >> 64 - _SLOT_BITS)

    def remember(self, run: Run) -> cython.int:
        if not self._runs.size and self.count > _FEW_ROWS:
            size: cython.size_t = cython.sizeof(Run) << _SLOT_BITS
            memset(self._runs.reserve(size), 0, size)
            self._runs.size = size
        if self._runs.size:
            self._slot(run.key)[0] = run
        return 0

    def repeat(
        self,
        key: cython.ulonglong,
        analysis: cython.p_char,
        analysis_size: cython.size_t,
        form: cython.p_char,
        form_size: cython.size_t,
        weight: cython.double,
    ) -> cython.int:
        """Add the run that has this key again, with this start. Returns 0 if there is none."""
        if not self._runs.size or self._slot(key).key != key:
            return 0
        run: Run = self._slot(key)[0]
        for index in range(run.first, run.first + run.count):
            old: Row = self.row(index)[0]
            row = self._new_row(
                old.analysis_size - run.analysis_size + analysis_size,
                old.form_size - run.form_size + form_size,
                old.weight - run.weight + weight,
            )
            text: cython.p_char = self.lines.data
            _write(
                text,
                row,
                analysis,
                analysis_size,
                text + old.analysis + run.analysis_size,
                form,
                form_size,
                text + old.form + run.form_size,
            )
        return 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write(
    text: cython.p_char,
    row: cython.pointer[Row],
    analysis: cython.p_char,
    analysis_size: cython.size_t,
    analysis_rest: cython.p_char,
    form: cython.p_char,
    form_size: cython.size_t,
    form_rest: cython.p_char,
) -> cython.void:
    """Each side is a start and a rest. The left goes first, as a copy runs past its end."""
    own: Row = row[0]
    if own.form < own.analysis:
        append(append(text + own.form, form, form_size), form_rest, own.form_size - form_size)[
            0
        ] = b"\t"
    end = append(
        append(text + own.analysis, analysis, analysis_size),
        analysis_rest,
        own.analysis_size - analysis_size,
    )
    if own.form > own.analysis:
        end[0] = b"\t"
        end = append(append(end + 1, form, form_size), form_rest, own.form_size - form_size)
    end[0] = b"\n"
