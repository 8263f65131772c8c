"""Applying rules to a sentence: those that remove options, and those that change a choice.

Each option bears names, such as `xpos=NNS` and `word=spies`. A rule's test is a list of choices,
each with the names that an option must have and those that it must lack.
"""

from __future__ import annotations

from bisect import insort

import cython
from cython.cimports.fstlib.tagging.kernel.lexicon import Option, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..rules import Place, Rule, Test


class Item:
    """A `Place` of a rule, ready to match."""

    def __init__(self, test: Test, careful: bool = True, times: str = "") -> None:
        self.choices = tuple([(frozenset(have), frozenset(lack)) for have, lack in test])
        self.careful, self.edge = careful, not test
        self.optional, self.repeated = times != "", times == "*"


@cython.cclass
class _Rule:
    removes: cython.bint
    needs: frozenset  # the sentence must have these names
    left: list  # nearest first
    right: list
    centre: Item
    target: Item
    old: Item

    def __init__(self, rule: Rule) -> None:
        self.removes = rule.removes
        self.left = [Item(*place) for place in reversed(rule.left)]
        self.right = [Item(*place) for place in rule.right]
        self.centre, self.target = Item(rule.centre, False), Item(rule.target)
        self.old = Item(rule.old) if rule.old else None  # type: ignore[assignment]
        places: list[Place] = [*rule.left, *rule.right]
        tests = [rule.centre, *[place.test for place in places if not place.times]]
        self.needs = frozenset([name for test in tests if len(test) == 1 for name in test[0][0]])


class Program:
    """Rules of one sort, in order. `names_of` gives the names of an option that they mention."""

    def __init__(
        self, rules: Iterable[Rule], names_of: Callable[[Word, Option], frozenset[str]]
    ) -> None:
        self._rules, self._names_of = [_Rule(rule) for rule in rules], names_of
        self._by_names: dict[frozenset[str], list[int]] = {}

    def _names(self, word: Word, option: Option) -> frozenset:
        if option.names is None:
            option.names = self._names_of(word, option)
        return option.names

    def constrain(self, words: list, columns: list) -> cython.int:
        """Each rule goes from left to right, and all run again until none removes an option."""
        present: set[str] = set()
        for at in range(len(words)):
            for option in cython.cast(list, columns[at]):
                present |= self._names(words[at], option)
        rule: _Rule
        rules = []
        for rule in self._rules:
            if rule.needs <= present:
                rules.append(rule)
        before = list(columns)
        changed: cython.bint = True
        while changed:
            changed = False
            for rule in rules:
                for at in range(len(columns)):
                    column: list = columns[at]
                    if 0 < _count(rule.target, column) < len(column) and _holds(rule, columns, at):
                        columns[at] = [o for o in column if _passes(rule.target, o) != rule.removes]
                        changed = True
        # Otherwise a model would get round `not NNS` by giving the noun a tag that it seldom has.
        for at in range(len(columns)):
            if columns[at] is not before[at]:
                columns[at] = [
                    o for o in columns[at] if cython.cast(Option, o).kind.usual
                ] or columns[at]
        return 0

    def _changes(self, word: Word, option: Option) -> tuple:
        """The numbers of the rules that, in some context, would change this option of this word."""
        if option.changes is None:
            for each in word.options:
                self._names(word, each)
            if option.names not in self._by_names:
                self._by_names[option.names] = [
                    number
                    for number in range(len(self._rules))
                    if _may_change(self._rules[number], option)
                ]
            option.changes = tuple([
                number
                for number in self._by_names[option.names]
                if _count(cython.cast(_Rule, self._rules[number]).target, word.options)
            ])  # fmt: skip
        return option.changes

    def change(self, words: list, columns: list, chosen: list) -> cython.int:
        """Each rule finds all its places first. A word takes only an option that it still has."""
        size: cython.longlong = len(chosen)
        current = [[option] for option in chosen]
        waiting = []  # a rule's number and a place in one, the next last
        number: cython.longlong
        for at in range(size):
            for number in self._changes(words[at], chosen[at]):
                waiting.append(-number * size - at)
        waiting.sort()
        while waiting:
            number = -cython.cast(cython.longlong, waiting[-1]) // size
            rule: _Rule = self._rules[number]
            places, last = [], -1
            while waiting and -cython.cast(cython.longlong, waiting[-1]) // size == number:
                at = -cython.cast(cython.longlong, waiting.pop()) % size
                if at != last and _passes(rule.old, chosen[at]) and _holds(rule, current, at):
                    places.append(at)
                last = at  # a word that has changed may wait twice for one rule
            for at in places:
                if (best := _best(rule.target, columns[at])) is not None:
                    chosen[at], current[at] = best, [best]
                    for later in self._changes(words[at], best):
                        if later > number:
                            insort(waiting, -later * size - at)
        return 0


@cython.cfunc
def _may_change(rule: _Rule, option: Option) -> cython.bint:
    return _passes(rule.old, option) and _passes(rule.centre, option)


@cython.cfunc
def _best(item: Item, options: list) -> Option:
    best: Option = None
    option: Option
    for option in options:
        if _passes(item, option) and (best is None or option.score > best.score):
            best = option
    return best


@cython.cfunc
@cython.exceptval(-1, check=False)
def _passes(item: Item, option: Option) -> cython.bint:
    choice: tuple
    for choice in item.choices:
        if choice[0] <= option.names and (not choice[1] or option.names.isdisjoint(choice[1])):
            return True
    return False


@cython.cfunc
@cython.exceptval(-1, check=False)
def _count(item: Item, column: list) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    for option in column:
        count += _passes(item, option)
    return count


@cython.cfunc
@cython.exceptval(-1, check=False)
def _matches(item: Item, columns: list, at: cython.Py_ssize_t) -> cython.bint:
    """Only a word's usual options count, as long as it has one."""
    if item.edge or not 0 <= at < len(columns):
        return item.edge and (at == -1 or at == len(columns))
    option: Option
    usual: cython.bint = False
    for option in cython.cast(list, columns[at]):
        usual |= option.usual
    for option in cython.cast(list, columns[at]):
        if option.usual == usual and _passes(item, option) != item.careful:
            return not item.careful
    return item.careful


@cython.cfunc
@cython.exceptval(-1, check=False)
def _holds(rule: _Rule, columns: list, at: cython.Py_ssize_t) -> cython.bint:
    return (
        _matches(rule.centre, columns, at)
        and _side_holds(rule.left, columns, at, -1)
        and _side_holds(rule.right, columns, at, 1)
    )


@cython.cfunc
@cython.exceptval(-1, check=False)
def _side_holds(
    items: list,
    columns: list,
    at: cython.Py_ssize_t,
    step: cython.int,
) -> cython.bint:
    """Walks outwards with a bit for each item that may come next, so it never backtracks."""
    size: cython.int = len(items)
    one: cython.ulonglong = 1
    waiting: cython.ulonglong = 1
    item: Item
    while waiting:
        at += step
        following: cython.ulonglong = 0
        for i in range(size):
            if waiting >> i & 1:
                item = items[i]
                if item.optional:
                    waiting |= one << i + 1
                if _matches(item, columns, at):
                    following |= one << (i if item.repeated else i + 1)
        if (waiting | following) >> size & 1:
            return True
        waiting = following
    return False
