"""A grammar as it has been read: its names and their places. Nothing here compiles."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

from fstlib.morphology import SHIPPED

from ..model import BOUNDARY
from ..reading.files import shipped_source
from ..source import Source
from ..workbench import Draft
from .findings import top_of
from .membership import source_path
from .notations import notation_of
from .notations.spots import Cursor, Declaration, Kind, Spot
from .positions import Place, Point, offset_of, place_of


class Outline:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @cached_property
    def declarations(self) -> list[Declaration]:
        found: list[Declaration] = []
        for source in filter(None, self.draft.files.values()):
            scan = partial(_declarations, source)
            found += self.draft.memory.recall(("declarations", source), None, scan)
        return found

    @cached_property
    def tags(self) -> list[str]:
        return self._longer(0)

    @cached_property
    def symbols(self) -> list[str]:
        """Archiphonemes and triggers. In HFST's formats, all the longer symbols."""
        declared = (each.name for each in self.declarations if each.kind == "symbol")
        return sorted({*declared, *(() if self.draft.grammar.foreign else self._longer(1))})

    def _longer(self, side: int) -> list[str]:
        entries = chain.from_iterable(each.entries for each in self.draft.grammar.lexicons.values())
        forms = [entry.lexical if side else entry.analysis for entry in entries]
        return sorted(s for s in set(chain.from_iterable(forms)) if len(s) > 1 and s != BOUNDARY)

    def spot(self, path: Path, point: Point, typing: bool = False) -> Spot | None:
        source, notation = self.draft.files.get(path), notation_of(path)
        if not source or not notation:
            return None
        cursor = Cursor(source, offset_of(source, point), typing)
        return notation.spot(cursor, self.symbols if self.draft.grammar.foreign else ())

    def visible(self, spot: Spot, kind: Kind) -> Iterator[Declaration]:
        """The names of a twolc file, and those of a lexicon's file, count only in their format."""
        source, start, _ = spot.span
        notation = notation_of(source.name)
        for each in self.declarations:
            if each.kind == kind and (
                each.scope.source is source and each.scope.start <= start <= each.scope.end
                if each.scope
                else kind == "symbol" or notation_of(each.span.source.name) is notation
            ):
                yield each

    def declared(self, spot: Spot) -> list[Declaration]:
        """Where the word is declared, as the first kind that has it."""
        for kind in spot.kinds:
            if found := [each for each in self.visible(spot, kind) if each.name == spot.name]:
                own = [each for each in found if each.span.source is spot.span.source]
                return found if kind in ("lexicon", "symbol") else own or found
        return []

    def definitions(self, path: Path, point: Point) -> list[Place]:
        """A cursor just after a name still means it."""
        for typing in False, True:
            spot = self.spot(path, point, typing)
            if spot and "file" in spot.kinds and spot.name:
                shipped = spot.span.text in SHIPPED
                target = (
                    shipped_source(spot.name) if shipped else source_path(spot.name, path.parent)
                )
                return [top_of(target)] if self.draft.files.get(target) else []
            if spot and (found := self.declared(spot)):
                return [place_of(each.span) for each in found]
        return []


def _declarations(source: Source) -> list[Declaration]:
    notation = notation_of(source.name)
    return list(notation.declarations(source)) if notation else []
