"""Drawing a plot into a file."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from .atomic import replacing
from .errors import InputError
from .extras import require

FORMATS = ("png", "svg", "pdf")


class Series(NamedTuple):
    """`style` is matplotlib's: `-` is a line, `.` is dots, and `--` is dashes."""

    label: str
    x: Sequence[float]
    y: Sequence[float]
    style: str = "-"


def draw(
    path: str | os.PathLike[str], series: Sequence[Series], x: str, y: str, log: bool = False
) -> None:
    """`x` and `y` name the axes. The file's ending chooses its format."""
    format = os.path.splitext(path)[1][1:].lower()
    if format not in FORMATS:
        raise InputError(f"{os.fspath(path)}: a plot's name ends in one of {', '.join(FORMATS)}")
    # A `$` in a label is the user's text, and no formula.
    with require("matplotlib").rc_context({"text.parse_math": False, "text.usetex": False}):
        figure = require("matplotlib.figure").Figure(figsize=(7, 4.5), layout="constrained")
        axes = figure.subplots()
        lines = [axes.plot(each.x, each.y, each.style)[0] for each in series]
        axes.legend(lines, [each.label for each in series])
        axes.set(xlabel=x, ylabel=y)
        axes.grid(alpha=0.3)
        if log:
            axes.set(xscale="log", yscale="log")
        else:
            axes.set_ylim(bottom=0)
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_formatter(lambda value, _: f"{value:.10g}")
            axis.set_minor_formatter(lambda value, _: "")
        with replacing(path) as file:
            figure.savefig(file, format=format, dpi=150)
