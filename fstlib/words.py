"""Finding the words of running text."""

import re
import unicodedata

_MARKS = "".join(
    character
    for character in map(chr, range(0x300, 0x2100))
    if unicodedata.category(character).startswith("M")
)
_PART = rf"[^\W_](?:[^\W_]|[{_MARKS}])*"

WORD = re.compile(rf"{_PART}(?:(?:['’-]|(?<=\d)[.,:](?=\d)){_PART})*")
"""Letters and digits, joined by apostrophes, by hyphens, and inside a number by its separators."""
