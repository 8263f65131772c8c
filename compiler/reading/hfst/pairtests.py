"""The tests that a twolc file keeps in its comments, for hfst-pair-test.

`!@ k i t a p:b >:0 {I}:ı` and `!€ ...` give a string of pairs that the rules must accept, and
`!$ ...` one that they must not. After `!!€` and `!!$`, a test is two lines: the lexical side, and
the surface.
"""

import re
from collections.abc import Collection, Iterator

from ...model import PairTest
from ...source import Source, Span
from .symbols import Splitter

_TEST = re.compile(r"^[ \t]*(!@|!!?€|!!?\$)[ \t]+(\S.*?)[ \t]*$", re.MULTILINE)
_ITEM = re.compile(r"((?:[\\%]\S|\\ |[^ \t])(?:[\\%]\S|\\ |[^ \t:])*)(?::((?:\\ |[^ \t])+))?")


def pair_tests(source: Source, symbols: Collection[str]) -> Iterator[PairTest]:
    lines = _TEST.finditer(source.text)
    splitter = None
    for line in lines:
        span = Span(source, *line.span(2))
        if line[1].startswith("!!") and ":" not in line[2]:
            splitter = splitter or Splitter(symbols, {})
            below = next(lines, None)
            sides = [splitter[each[2]] for each in (line, below) if each and each[1] == line[1]]
            pairs = (
                tuple(zip(*sides, strict=True)) if len(set(map(len, sides))) < len(sides) else None
            )
        else:
            pairs = tuple((_symbol(a), _symbol(b or a)) for a, b in _ITEM.findall(line[2]))
        yield PairTest(pairs, "$" not in line[1], span)


def _symbol(text: str) -> str:
    return "" if text == "0" else re.sub(r"[\\%](.)", r"\1", text)
