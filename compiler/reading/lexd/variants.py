"""The ways to read one line of a pattern under the tags that its caller selects.

`(A B)[x,-y]` is `A[x,-y] B[-y]` or `A[-y] B[x,-y]`. Alternatives stay together in their slot,
unless the choice matters to the rest of the line, as in `A(1)|B A(2)`.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod

from .script import Filter, Line, Mention, Script, Slot

_COST = 10
"""What a mention counts for against MAX_EXPANSION."""


def variants(line: Line, selection: Filter, script: Script) -> Iterator[tuple[Slot, ...]]:
    for slots in _tagged(line, selection):
        counts = Counter(
            name
            for slot in slots
            if not isinstance(slot, str)
            for name in {name for mention in slot for name in mention.names}
        )
        choices = [_split(slot, counts, script) for slot in slots]
        size = sum(map(len, slots)) + (prod(map(len, choices)) - 1) * len(slots)
        script.spend(_COST * size, line.span, "move some alternatives into a named pattern")
        yield from product(*choices)


def _tagged(line: Line, selection: Filter) -> Iterator[list[Slot]]:
    slots = [_narrowed(slot, Filter(lacks=selection.lacks)) for slot in line.slots]
    if not slots or not all(slots):
        return
    # In lexd a sieve can be the item that takes the tags, and then they select nothing.
    if not selection.has or any(isinstance(slot, str) for slot in slots):
        yield slots
        return
    for place, slot in enumerate(slots):
        if chosen := _narrowed(slot, Filter(selection.has)):
            yield [*slots[:place], chosen, *slots[place + 1 :]]


def _narrowed(slot: Slot, selection: Filter) -> Slot:
    if isinstance(slot, str) or not any(selection):
        return slot
    return tuple(
        mention._replace(filter=both)
        for mention in slot
        if (both := mention.filter.joined(selection))
    )


def _split(slot: Slot, counts: Counter[str], script: Script) -> list[Slot]:
    if isinstance(slot, str) or len(slot) == 1:
        return [slot]

    def matters(mention: Mention) -> bool:
        if script.is_pattern(mention):
            return mention.repeats
        return any(counts[name] > 1 for name in mention.names)

    together = tuple(mention for mention in slot if not matters(mention))
    apart: list[Slot] = [(mention,) for mention in slot if matters(mention)]
    return [*apart, together] if together else apart
