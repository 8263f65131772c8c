"""Finding the stem that a user means, and giving its forms as pairs, as lines or as tables."""

from __future__ import annotations

import json
import unicodedata
from itertools import chain

from .categories import NONE, Choice, values
from .errors import UnsupportedError
from .facts import Table
from .kernel.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import BinaryIO, Literal

    from .kernel.analysis import Analysis
    from .morphology import Morphology

QUESTION = "question"
"""The category in which a table's column that ends in `?` differs from the one without."""


class Paradigm:
    """A lazy iterator of (analysis, form) pairs. It is false once none is left.

    `stems` are what its analyses start with: a lemma, and any tags, as in `ver+Verb^DB+Verb+Caus`.
    """

    def __init__(
        self, morphology: Morphology, stems: list[str], guessed: bool, choices: Mapping[str, str]
    ) -> None:
        self.stems, self.guessed = stems, guessed
        self._morphology, self._facts = morphology, morphology.facts
        self._choice = Choice(self._facts, choices)
        lister = morphology._lister(guessed)
        assert lister
        excluded = self._choice.excluded
        self._listings = [Listing(lister, self._facts.split(stem), excluded) for stem in stems]
        self._pairs = self._chosen() if self._choice else chain(*self._listings)
        self._ahead: list[tuple[Analysis, str]] = []

    def _chosen(self) -> Iterator[tuple[Analysis, str]]:
        for stem, listing in zip(self.stems, self._listings, strict=True):
            start = self._facts.written_tags(stem)
            for pair in listing:
                if self._choice.allows(start, self._facts.written_tags(pair[0])[len(start) :]):
                    yield pair

    def __iter__(self) -> Iterator[tuple[Analysis, str]]:
        return self if self._choice else self._pairs

    def __next__(self) -> tuple[Analysis, str]:
        return self._ahead.pop() if self._ahead else next(self._pairs)

    def __bool__(self) -> bool:
        if not self._choice:
            return any(self._listings)
        if not self._ahead and (pair := next(self._pairs, None)):
            self._ahead.append(pair)
        return bool(self._ahead)

    def count(self) -> int:
        """Use up the pairs, and say how many they were."""
        return (
            sum(1 for _ in self) if self._choice else sum(each.count() for each in self._listings)
        )

    def write_to(
        self, output: BinaryIO, format: Literal["tsv", "json", "unimorph"] = "tsv"
    ) -> None:
        """As `analysis TAB form`, as JSON Lines, or as `lemma TAB form TAB features`."""
        lines: Iterator[str]
        if format == "json":
            quoted, mark = json.encoder.encode_basestring, json.dumps(self.guessed)
            lines = (
                f'{{"analysis": {quoted(a)}, "form": {quoted(f)}, "guessed": {mark}}}\n'
                for a, f in self
            )
        elif format == "unimorph":
            if format not in self._facts.tagsets:
                raise UnsupportedError("this grammar has no `tagset unimorph` facts")
            lines = self._unimorph()
        elif self._choice:
            lines = (f"{analysis}\t{form}\n" for analysis, form in self)
        else:
            for listing in self._listings:
                listing.write_to(output)
            return
        output.writelines(map(str.encode, lines))

    def _unimorph(self) -> Iterator[str]:
        """A derived stem is the lemma here, so of its own tags only the part of speech counts."""
        facts, lemma = self._facts, self.citation
        stem = self.stems[0] if self.stems else ""
        own = [tag for tag in facts.written_tags(stem) if facts.pos(tag) == facts.pos(stem)]
        for analysis, form in self:
            tags = (
                own[-1] + analysis[len(stem) :] if own and analysis.startswith(stem) else analysis
            )
            yield f"{lemma}\t{form}\t{facts.in_tagset(tags, 'unimorph') or ''}\n"

    @property
    def citation(self) -> str:
        """The form under which a dictionary lists it."""
        for stem in self.stems:
            for tags in self._facts.citations.values() if self._facts.pos(stem) else ():
                for form in self._forms(stem, tags):
                    return form
        return self._facts.lemma(self.stems[0]) if self.stems else ""

    def tables(self) -> list[tuple[Table, list[list[list[str]]]]]:
        """The grammar's tables that have any of these forms, with the forms by row and column."""
        filled = (
            (
                table,
                [
                    [self._cell(stem, table, column, row) for column in table.columns.values()]
                    for row in table.rows.values()
                ],
            )
            for stem in self.stems
            for table in self._facts.tables
        )
        return [(table, cells) for table, cells in filled if any(map(any, cells))]

    def _cell(self, stem: str, table: Table, column: str, row: str) -> list[str]:
        tags = table.template.format(column.removesuffix("?"), row)
        forms = self._forms(stem, tags)
        if not forms or not column.endswith("?"):
            return forms
        facts = self._facts
        own = facts.written_tags(tags)
        choices = {
            name: "+".join(values(category, [], own)) or NONE
            for name, category in facts.categories.items()
        }
        choices[QUESTION] = list(facts.categories.get(QUESTION, {"": ""}).values())[-1]
        pairs = list(Paradigm(self._morphology, [stem], self.guessed, choices))
        fewest = min((len(analysis.tags) for analysis, _ in pairs), default=0)
        return list(dict.fromkeys(form for analysis, form in pairs if len(analysis.tags) == fewest))

    def _forms(self, stem: str, tags: str) -> list[str]:
        """`tags` start with a part of speech, which the stem may have already."""
        facts = self._facts
        if pos := facts.pos(stem):
            if facts.tags(tags)[0] != pos:
                return []
            tags = tags.removeprefix(facts.written_tags(tags)[0])
        return self._morphology.generate(stem + tags, self.guessed, True)


def find(
    morphology: Morphology, word: str, tags: list[str], guess: bool, choices: Mapping[str, str]
) -> Paradigm:
    """The paradigm that `word` stands for, with one of the parts of speech `tags`. "" is any."""
    facts = morphology.facts
    word = unicodedata.normalize("NFC", word.strip())
    for guessed, candidates in ((False, _known), (True, _guesses))[: 1 + guess]:
        lister = morphology._lister(guessed)
        if not lister:
            break
        for stems in candidates(morphology, word, tags):
            if found := [stem for stem in stems if Listing(lister, facts.split(stem))]:
                return Paradigm(morphology, found, guessed, choices)
    return Paradigm(morphology, [], False, choices)


def _spellings(morphology: Morphology, word: str) -> list[str]:
    lower = morphology.facts.lower
    straight = word.replace("’", "'")
    return list(
        dict.fromkeys((word, straight, straight[:1] + lower(straight[1:]), lower(straight)))
    )


def _known(morphology: Morphology, word: str, tags: list[str]) -> Iterator[list[str]]:
    """The word as a lemma; as the citation form of a lemma or of a derived stem; in lower case."""
    facts = morphology.facts
    yield [word + tag for tag in tags]
    for analysis in sorted(morphology.analyze(word), key=lambda analysis: len(analysis.tags)):
        for tag, cited in facts.citations.items():
            stem = analysis.removesuffix(cited.removeprefix(tag))
            if (
                (tag in tags or "" in tags)
                and stem != analysis
                and facts.pos(stem) == facts.pos(tag)
            ):
                yield [stem]
    for spelling in _spellings(morphology, word)[1:]:
        yield [spelling + tag for tag in tags]


def _guesses(morphology: Morphology, word: str, tags: list[str]) -> Iterator[list[str]]:
    """The word as a citation form, then as a lemma. A form of a known lemma is neither."""
    facts = morphology.facts
    if any(
        "" in tags or facts.written_tags(each)[0] in tags
        for each in morphology.analyze(word)
        if each.tags
    ):
        return
    for spelling in _spellings(morphology, word):
        for tag, cited in facts.citations.items():
            for end in range(len(spelling) - 1, 0, -1) if tag in tags or "" in tags else ():
                if spelling in morphology.generate(spelling[:end] + cited, True, True):
                    yield [spelling[:end] + tag]
    for spelling in _spellings(morphology, word):
        yield [spelling + tag for tag in tags]
