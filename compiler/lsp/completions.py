"""What may be typed at a place."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from fstlib.morphology import SHIPPED

from ..reading.files import MAIN
from .notations import notation_of
from .notations.spots import Kind, Spot
from .outline import Outline
from .positions import Place, Point, place_of


class Completion(NamedTuple):
    """`text` has the format's escapes, and takes the place of what is typed so far."""

    text: str
    kind: Kind | Literal["keyword"]
    place: Place


def completions(outline: Outline, path: Path, point: Point) -> list[Completion]:
    spot, notation = outline.spot(path, point, typing=True), notation_of(path)
    if not spot or not notation:
        return []
    place = place_of(spot.span)
    # An editor may have closed the quote or the bracket already.
    if not spot.span.text.endswith(('"', ">", "}")):
        place = place._replace(end=min(point, place.end))
    found: dict[str, Completion] = {}
    for kind in spot.kinds:
        for name in _names(outline, spot, kind, path):
            text = notation.written(kind, name)
            found.setdefault(text, Completion(text, kind, place))
    for keyword in (*spot.keywords, *(SHIPPED if "file" in spot.kinds else ())):
        found.setdefault(keyword, Completion(keyword, "keyword", place))
    return list(found.values())


def _names(outline: Outline, spot: Spot, kind: Kind, path: Path) -> Iterable[str]:
    match kind:
        case "tag":
            return outline.tags
        case "symbol":
            return outline.symbols
        case "file":
            return sorted(_files(path, spot.name.strip('"').rpartition("/")[0]))
    return (each.name for each in outline.visible(spot, kind))


def _files(path: Path, typed_folder: str) -> Iterator[str]:
    """Those in the folder, and one level down."""
    folder = path.parent / typed_folder
    for each in (*folder.glob("*.morph"), *folder.glob("*/*.morph")):
        if each not in (path, path.with_name(MAIN)):
            yield Path(typed_folder, each.relative_to(folder)).as_posix()
