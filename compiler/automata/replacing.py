"""Replacement in context, for our rewrite rules and xfst's replace rules (after Karttunen 1996).

A word is bracketed, and what stands in brackets is replaced. Two probes mark one match of the rule
in a word. A bracketing is right if each pair of brackets is a match and, unless the rule is
optional, no match lies outside the brackets. From the left, no match may even start outside them.
So for `aa -> b`, the word `aaa` is `[aa]a`: in `a[aa]` a match starts at the first letter.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import any_of, one_of
from .alphabet import END
from .labels import Labels
from .regular import Automata

Sides = tuple[Acceptor, Acceptor]
"""All that may stand before a match and after it, up to the edges, as pairs of equal symbols."""


class Change(NamedTuple):
    """`lower` says, for the left and the right, whether contexts look at the result."""

    mapping: Acceptor
    contexts: Sequence[Sides]
    exceptions: Sequence[Sides] = ()
    lower: tuple[bool, bool] = (False, False)


class Replacer:
    """Parallel changes to words of `symbols`. With `extent`, matches are taken from the left."""

    def __init__(
        self,
        changes: Sequence[Change],
        symbols: Sequence[int],
        labels: Labels,
        automata: Automata,
        extent: Literal["longest", "shortest"] | None,
    ) -> None:
        self._changes, self._labels, self._automata = changes, labels, automata
        self._extent = extent
        self._probes = labels["from"], labels["to"]
        self._opens = [labels[f"open {number}"] for number in range(len(changes))]
        self._marks = [labels.pair(END, END), labels["close"], *self._opens]
        letters = labels.identities(symbols)
        pairs = {*letters, *(label for each in changes for label in each.mapping.labels())}
        self._every = sorted([*pairs, *self._marks])
        self._start, self._stop = (one_of([probe]) for probe in self._probes)
        self._edge, self._close = one_of(self._marks[:1]), one_of(self._marks[1:2])
        self._open, self._letter = one_of(self._opens), one_of(letters)
        self._inside, self._plain = any_of(pairs), any_of(self._every)
        self._reading = one_of(label for label in pairs if labels.sides[label][0])
        self._insertion = automata.sequence(
            self._open, any_of(label for label in pairs if not labels.sides[label][0]), self._close
        )
        bracketed = (
            automata.sequence(one_of([opening]), each.mapping, self._close)
            for opening, each in zip(self._opens, changes, strict=True)
        )
        parts = automata.repeated(automata.union([self._letter, *bracketed]))
        self._outside = automata.sequence(self._edge, parts)

    def relation(self, optional: bool) -> Acceptor:
        automata = self._automata
        right = automata.sequence(self._outside, self._edge)
        twice = automata.sequence(self._plain, self._insertion, self._insertion, self._plain)
        right = automata.without(right, twice)
        probed = automata.ignoring(right, one_of(self._probes))
        for words in self._wrong(optional):
            unprobed = automata.mapped(
                automata.both(words, probed), dict.fromkeys(self._probes, (0,))
            )
            right = automata.without(right, unprobed)
        return automata.mapped(right, dict.fromkeys(self._marks, (0,)))

    def _wrong(self, optional: bool) -> Iterator[Acceptor]:
        automata, sequence = self._automata, self._automata.sequence
        start, stop, plain, inside = self._start, self._stop, self._plain, self._inside
        faults = self._faults(optional)
        for opening, change in zip(self._opens, self._changes, strict=True):
            place = self._place(change)
            bracket = sequence(plain, start, one_of([opening]), inside, self._close, stop, plain)
            yield automata.without(bracket, place)
            sides = self._labels.sides
            upper = {n: self._labels.identities(sides[n][:1]) for n in change.mapping.labels()}
            target = self._lifted(automata.mapped(change.mapping, upper), False)
            matches = automata.both(place, sequence(plain, start, target, stop, plain))
            yield from (automata.both(matches, fault) for fault in faults)

    def _faults(self, optional: bool) -> list[Acceptor]:
        """The ways in which a match shows a bracketing to be wrong."""
        automata, sequence = self._automata, self._automata.sequence
        start, stop, plain, inside = self._start, self._stop, self._plain, self._inside
        opened = plain, start, self._open, inside
        faults = []
        if self._extent == "longest":
            faults.append(sequence(*opened, self._close, plain, self._reading, plain, stop, plain))
        elif self._extent == "shortest":
            faults.append(sequence(*opened, self._reading, stop, inside, self._reading, plain))
        if not optional:
            rest = plain if self._extent else automata.repeated(self._letter)
            faults.append(sequence(self._outside, start, self._letter, rest, stop, plain))
            before = automata.without(self._outside, sequence(plain, self._insertion))
            after = automata.without(
                sequence(plain, self._edge),
                sequence(self._open if self._extent else self._insertion, plain),
            )
            faults.append(sequence(before, start, stop, after))
        return faults

    def _place(self, change: Change) -> Acceptor:
        """The words whose probes have a context, and no exception, round them."""
        contexts, exceptions = (
            self._automata.union(
                self._automata.sequence(
                    self._lifted(left, change.lower[0]),
                    *(self._start, self._plain, self._stop),
                    self._lifted(right, change.lower[1]),
                )
                for left, right in each
            )
            for each in (change.contexts, change.exceptions)
        )
        return self._automata.without(contexts, exceptions)

    def _lifted(self, language: Acceptor, lower: bool) -> Acceptor:
        """The bracketed strings of pairs that have one of these strings on one side."""
        by_symbol: dict[int, list[int]] = {0: []}
        for label in self._every:
            by_symbol.setdefault(self._labels.sides[label][lower], []).append(label)
        changes = {n: by_symbol.get(self._labels.sides[n][0], ()) for n in language.labels()}
        return self._automata.ignoring(
            self._automata.mapped(language, changes), one_of(by_symbol[0])
        )
