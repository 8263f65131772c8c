"""Naming the part of a grammar whose automaton passed the budget of states."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..diagnostics import Fault
from ..kernel.product import TooManyStates
from ..source import Span


@contextmanager
def growing(part: str, span: Span | None, max_states: int) -> Iterator[None]:
    try:
        yield
    except TooManyStates:
        message = (
            f"{part} grew too large for the budget of {max_states:,} states; --max-states raises it"
        )
        raise Fault(message, span) from None
