"""Cutting the user's own spelling of a word where the segmentation transducer cut the grammar's."""

import unicodedata
from itertools import accumulate, pairwise

from .morphology import SEGMENT_BREAK


def cut(word: str, marked: list[str]) -> list[list[str]]:
    """`Kitabı` and `kitab␟ı` give `Kitab`, `ı`. Empty segments and repeated cuts are dropped."""
    if all(text.replace(SEGMENT_BREAK, "") == word for text in marked):  # the usual case, quickly
        pieces = (tuple(filter(None, text.split(SEGMENT_BREAK))) for text in marked)
        return list(map(list, dict.fromkeys(pieces)))
    ends: list[int] | range = range(len(word) + 1)
    if not unicodedata.is_normalized("NFC", word):
        last = {len(unicodedata.normalize("NFC", word[:end])): end for end in ends}
        ends = [last.get(length, len(word)) for length in ends]
    cuts: dict[tuple[int, ...], None] = {}
    for text in marked:
        lengths = accumulate(map(len, text.split(SEGMENT_BREAK)[:-1]))
        cuts[tuple(sorted({0, len(word), *(ends[n] for n in lengths if n < len(ends))}))] = None
    return [[word[start:end] for start, end in pairwise(places)] for places in cuts]
