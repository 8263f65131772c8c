"""What one compilation keeps for the next, so that only what has changed is done again."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from .diagnostics import Diagnostic, Report

Result = TypeVar("Result")


class Memory:
    """Each slot holds one result, with what it was made from and the warnings that it gave."""

    def __init__(self) -> None:
        self._earlier: dict[Hashable, tuple[Any, Any, list[Diagnostic]]] = {}
        self._held: dict[Hashable, tuple[Any, Any, list[Diagnostic]]] = {}
        self.made: list[Hashable] = []

    def begin(self) -> None:
        """Forget what the last compilation did not use. `made` lists the slots filled from here."""
        self._earlier, self._held, self.made = self._held, {}, []

    def keep(self, slots: Iterable[Hashable]) -> None:
        """Hold on to these, though this compilation has not needed them."""
        self._held |= {
            s: self._earlier[s] for s in slots if s in self._earlier and s not in self._held
        }

    def recall(
        self,
        slot: Hashable,
        inputs: object,
        make: Callable[[], Result],
        report: Report | None = None,
    ) -> Result:
        """Inputs are compared, and never hashed. A result that came with an error is not kept."""
        report = report or Report()
        held = self._held.get(slot) or self._earlier.get(slot)
        if held and held[0] == inputs:
            for warning in held[2]:
                report.add(warning)
        else:
            self.made.append(slot)
            errors, count = report.errors, len(report.added)
            held = inputs, make(), report.added[count:]
            if report.errors > errors:
                return held[1]
        self._held[slot] = held
        result: Result = held[1]
        return result
