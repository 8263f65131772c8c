"""How sources are to be read."""

from typing import Literal, NamedTuple


class Options(NamedTuple):
    """All but the encoding are for sources in HFST's formats. `morphc.build` describes them."""

    encoding: str = "utf-8"
    without: tuple[str, ...] = ()
    resolve: bool = False
    boundaries: tuple[str, ...] = ()
    direction: Literal["analyze", "generate"] | None = None
