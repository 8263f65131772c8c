"""What the text of each format declares, and what may stand at a cursor in it.

A reader gives up on a faulty line or file, and the model keeps no place for a second block of a
lexicon, a twolc set or a multicharacter symbol. So each module here scans the text itself, and
works while it is half typed. `spots` has what they share.
"""

from pathlib import PurePath

from . import lexc, lexd, morph, twolc
from .spots import Notation

_BY_ENDING: dict[str, Notation] = {
    ".morph": morph,
    ".lexc": lexc,
    ".lexd": lexd,
    ".twol": twolc,
    ".twolc": twolc,
}


def notation_of(name: str | PurePath) -> Notation | None:
    return _BY_ENDING.get(PurePath(name).suffix.lower())
