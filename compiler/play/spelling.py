"""A file's bytes as an editor's text, and an edited text spelt as the file was."""

import codecs
import re
from collections import Counter, defaultdict, deque

import webencodings

from fstlib import text
from fstlib.errors import InputError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}


def respelt(edited: str, original: bytes, encoding: str) -> bytes:
    """With the original's encoding and byte-order mark.

    A line that it has keeps its line end, and a new one gets the commonest.
    """
    mark = next(filter(original.startswith, _MARKS), b"")
    encoding = _MARKS.get(mark, encoding)
    before = text.decoder(encoding, keep_line_ends=True).decode(original, final=True)
    if text.UNDECODABLE in before:
        raise InputError(text.undecodable(encoding))
    pieces = re.split(r"(\r\n|\r|\n)", before)
    ends: dict[str, deque[str]] = defaultdict(deque)
    for line, end in zip(pieces[::2], pieces[1::2], strict=False):
        ends[line].append(end)
    usual = Counter(pieces[1::2] or ["\n"]).most_common(1)[0][0]
    *lines, last = edited.split("\n")
    whole = "".join(line + (ends[line].popleft() if ends[line] else usual) for line in lines) + last
    try:
        return mark + bytes(webencodings.encode(whole, encoding))
    except UnicodeEncodeError as error:
        character = whole[error.start]
        number = edited.count("\n", 0, edited.index(character)) + 1
        raise InputError(f"line {number} has {character!r}, which {encoding} lacks") from None
