"""Choosing among the forms of a paradigm by the grammar's `category` facts.

An analysis has a row of values in each category: `gel+Verb+Pos+Prog1+Past+A1sg` has the tense
progressive+past. A category's first value is unmarked, and counts only where no other occurs, so
`geliyor musun` is 2sg, though its first word has `+A3sg`.
"""

from collections.abc import Mapping

from .errors import InputError
from .facts import Facts

Row = tuple[str, ...]
NONE = "none"


def values(category: Mapping[str, str], start: list[str], rest: list[str]) -> Row:
    """Of an analysis with the tags `start + rest`. Marks in `start` belong to its stem."""
    unmarked = next(iter(category.values()))
    row = tuple(category[tag] for tag in rest if category.get(tag, unmarked) != unmarked)
    return row or (unmarked,) * any(category.get(tag) == unmarked for tag in start + rest)


class Choice:
    """What the user asked for: in each category, rows such as `progressive+past,future`."""

    def __init__(self, facts: Facts, choices: Mapping[str, str]) -> None:
        wanted = {name: _rows(facts, name, text) for name, text in choices.items()}
        self._wanted = [(facts.categories[name], rows) for name, rows in wanted.items()]

    def __bool__(self) -> bool:
        return bool(self._wanted)

    @property
    def excluded(self) -> list[str]:
        """Tags that no chosen form has. Listing can pass over them, which leaves little to test."""
        return [
            tag
            for category, rows in self._wanted
            for tag, name in category.items()
            if name != next(iter(category.values())) and not any(name in row for row in rows)
        ]

    def allows(self, start: list[str], rest: list[str]) -> bool:
        return all(values(category, start, rest) in rows for category, rows in self._wanted)


def _rows(facts: Facts, name: str, text: str) -> set[Row]:
    if name not in facts.categories:
        known = f"; it has {', '.join(facts.categories)}" if facts.categories else ""
        raise InputError(f"this grammar has no category `{name}`{known}")
    category = facts.categories[name]
    names = {tag.strip("+<>").lower(): value for tag, value in category.items()}
    names |= {value: value for value in category.values()}
    rows: set[Row] = set()
    for row in text.lower().replace(" ", "").split(","):
        words = [] if row == NONE else row.removeprefix("+").split("+")
        for word in words:
            if word not in names:
                options = ", ".join(dict.fromkeys([*category.values(), NONE]))
                raise InputError(f"`{word}` is no {name}; choose from {options}")
        rows.add(tuple(names[word] for word in words))
    return rows
