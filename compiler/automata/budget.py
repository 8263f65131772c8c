"""Naming the part of a grammar whose automaton passed the budget of states."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..diagnostics import Fault
from ..kernel.numbering import TooManyStates
from ..limits import STATE_SHARES
from ..source import Span


def share(max_states: int) -> int:
    return max(max_states // STATE_SHARES, min(max_states, 1000))


@contextmanager
def growing(part: str, span: Span | None, max_states: int) -> Iterator[None]:
    try:
        yield
    except TooManyStates:
        message = (
            f"{part} grew too large for the budget of {max_states:,} states; --max-states raises it"
        )
        raise Fault(message, span) from None
