"""What a grammar says about its language, and the parts of an analysis that follow from it."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple


class TableLayout(NamedTuple):
    """A table of a paradigm. A cell's tags are `template` with its column and row for the `{}`s."""

    title: str
    template: str
    columns: list[str]
    rows: list[str]


class Facts:
    """The metadata of a compiled grammar. docs/language.md describes each fact."""

    def __init__(self, metadata: bytes) -> None:
        self._metadata = metadata
        parsed = json.loads(metadata)
        stated: dict[str, Any] = parsed["facts"]
        self.symbols: tuple[str, ...] = tuple(parsed["symbols"])
        self.first_tag: int = parsed["first_tag"]
        self.first_flag: int = parsed["first_flag"]
        self._tags = frozenset(self.symbols[self.first_tag : self.first_flag])
        self.counts: Mapping[str, int] = MappingProxyType(parsed["counts"])
        self.refusals: Mapping[str, str] = MappingProxyType(parsed["refusals"])
        self.language: str | None = stated.get("language")
        self.casing: Mapping[str, str] = MappingProxyType(stated.get("casing", {}))
        self.verbs = frozenset(stated.get("verbs", ("+Verb", "+V")))
        self.citations: Mapping[str, str] = MappingProxyType(stated.get("citation", {}))
        self.derivation = frozenset(stated.get("derivation", ()))
        self.repeats: Mapping[str, int] = MappingProxyType(stated.get("repeat", {}))
        self.tables = tuple(TableLayout(*table) for table in stated.get("table", ()))
        self.abbreviations = frozenset(stated.get("abbreviations", ()))
        self._tagsets: dict[str, dict[str, list[str]]] = stated.get("tagset", {})

    def __reduce__(self) -> tuple[object, ...]:
        return Facts, (self._metadata,)

    @cached_property
    def symbol_numbers(self) -> Mapping[str, int]:
        return MappingProxyType({name: number for number, name in enumerate(self.symbols)})

    @cached_property
    def quotas(self) -> Mapping[str, int]:
        """How often each bounded tag may occur in a form of a paradigm."""
        return MappingProxyType({**dict.fromkeys(self.derivation, 0), **self.repeats})

    @cached_property
    def _tag(self) -> re.Pattern[str]:
        longest_first = sorted(self._tags, key=lambda tag: (-len(tag), tag))
        return re.compile(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})")

    def lemma(self, analysis: str) -> str:
        start = 0
        while tag := self._tag.search(analysis, start):
            if tag.start() > start:
                return analysis[start : tag.start()]
            start = tag.end()
        return analysis[start:] or str(analysis)

    def tags(self, analysis: str) -> tuple[str, ...]:
        return tuple(map(_bare, self._tag.findall(analysis)))

    def pos(self, analysis: str) -> str | None:
        """The first tag after the last stretch of text or the last `^` tag."""
        pieces = self._tag.split(analysis)
        found, wanted = None, True
        for text, tag in zip(pieces[::2], pieces[1::2], strict=False):
            if tag.startswith("^"):
                wanted = True
            elif wanted or text:
                found, wanted = _bare(tag), False
        return found

    def features(self, analysis: str) -> dict[str, str]:
        pairs = dict(value.split("=", 1) for value in self._values(analysis, "ud"))
        return {name: pairs[name] for name in sorted(pairs, key=str.lower) if pairs[name] != "_"}

    def in_tagset(self, analysis: str, name: str) -> str | None:
        values = list(self._values(analysis, name))
        return values[-1] if values else None

    def _values(self, analysis: str, tagset: str) -> Iterator[str]:
        """The values of the runs of tags, in the order in which they end, and the longest last."""
        values = self._tagsets.get(tagset, {})
        tags = self._tag.findall(analysis)
        for end in range(len(tags)):
            run = ""
            for tag in reversed(tags[: end + 1]):
                run = tag + run
                yield from values.get(run, ())


def _bare(tag: str) -> str:
    return tag[1:-1] if tag.startswith("<") else tag.removeprefix("+")
