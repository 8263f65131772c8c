"""How sources are to be read, and from where."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ..memory import Memory

Direction = Literal["analyze", "generate"]


class Options(NamedTuple):
    """All but the encoding are for sources in HFST's formats. `morphc.build` describes them."""

    encoding: str = "utf-8"
    without: tuple[str, ...] = ()
    resolve: bool = False
    boundaries: tuple[str, ...] = ()
    direction: Direction | None = None

    @classmethod
    def of(
        cls,
        encoding: str,
        without: Iterable[str],
        resolve: bool,
        boundaries: Iterable[str],
        direction: Direction | None,
    ) -> "Options":
        markers, symbols = ((s,) if isinstance(s, str) else tuple(s) for s in (without, boundaries))
        return cls(encoding, markers, resolve, symbols, direction)


@dataclass(frozen=True)
class Shelf:
    """`unsaved` texts take the place of files. Like `may_read`, it goes by their real paths."""

    memory: Memory = field(default_factory=Memory)
    unsaved: Mapping[Path, str] = field(default_factory=dict)
    may_read: Callable[[Path], bool] | None = None
