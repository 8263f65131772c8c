"""Diagnostics without their source texts, so that they pass cheaply between processes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic
from .positions import Place, Point, place_of


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    message: str
    place: Place
    related: tuple[tuple[Place, str], ...] = ()


def top_of(path: Path) -> Place:
    return Place(path, Point(0, 0), Point(0, 0))


def findings(diagnostics: Iterable[Diagnostic], home: Path) -> list[Finding]:
    """One that has no place stands at the top of `home`."""
    return [
        Finding(
            each.severity,
            "\n".join(filter(None, (each.message, each.label, *each.notes))),
            place_of(each.span) if each.span else top_of(home),
            tuple((place_of(span), label or span.text) for span, label in each.related),
        )
        for each in dict.fromkeys(diagnostics)
    ]
