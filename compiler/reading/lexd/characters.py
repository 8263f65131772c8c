"""What lexd takes for one symbol: a `<tag>`, an `{archiphoneme}`, or a letter with its marks.

A letter with its marks is a grapheme cluster (Unicode Standard Annex 29, with the conjuncts of six
Indic scripts). No pattern for those is short, so the parser reads a mask of the same length as the
text, where `x̄y # z` is `x`, MARK, `y` and spaces. Symbols are then cut from the text itself.
"""

import re
import unicodedata

from ...model import Symbols

MARK = "\0"

_SPACES = re.compile("[\t\v\f\r\x1c-\x1f\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]")
_ESCAPE_OR_COMMENT = re.compile(r"\\.|#.*")
_SYMBOL = re.compile(r"\\.\0*|<[^>]*>|\{[^}]*\}|(?: +|.)\0*")
_LONGER = re.compile(r"[\\<{\0 ]")

_KINDS = re.compile(
    "(?P<z>\u200d)"
    "|(?P<h>[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d])"
    "|(?P<c>[\u0915-\u0939\u0958-\u095f\u0978-\u097f\u0995-\u09b9\u09dc-\u09df\u09f0\u09f1"
    "\u0a95-\u0ab9\u0af9\u0b15-\u0b39\u0b5c-\u0b5f\u0b71\u0c15-\u0c39\u0c58-\u0c5a\u0d15-\u0d3a])"
    "|(?P<m>[\u0e33\u0eb3\u200c\uff9e\uff9f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f])"
    "|(?P<o>[\u102b\u102c\u1038\u1062-\u1064\u1067-\u106d\u1083\u1087-\u108c\u108f\u109a-\u109c"
    "\u1a61\u1a63\u1a64\uaa7b\uaa7d\U00011720\U00011721])"
    "|(?P<p>[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\U000110bd\U000110cd])"
    "|(?P<l>[\u1100-\u115f\ua960-\ua97c])|(?P<v>[\u1160-\u11a7\ud7b0-\ud7c6])"
    "|(?P<t>[\u11a8-\u11ff\ud7cb-\ud7fb])|(?P<s>[\uac00-\ud7a3])"
    "|(?P<r>[\U0001f1e6-\U0001f1ff])|(?P<e>[\u2600-\u27bf\U0001f300-\U0001faff])"
)
"""Joiner, virama, consonant; mark, other, prefix; Hangul's parts and syllables; flag, emoji."""

_JOINING = frozenset("zhnmplvtr")
_CLUSTER = re.compile(
    r"(?!o[^zhnm])p*(?:c(?:[nz]*h[nzh]*c)+|l*(?:v+|sv*)t*|l+|t+|rr|e(?:[nmh]*ze)+|[^x])[zhnm]*"
)


def _kind(character: str) -> str:
    """A group of `_KINDS`, `n` for a mark that may stand in a conjunct, or `x` for a control."""
    if match := _KINDS.match(character):
        return str(match.lastgroup)
    category = unicodedata.category(character)
    if category[0] == "M":
        return "n" if unicodedata.combining(character) else "m"
    return "x" if category in ("Cc", "Cf") else "o"


def masked(text: str) -> str:
    """Comments and all white space become spaces, and what is escaped or marked a plain letter."""

    def hidden(match: re.Match[str]) -> str:
        found = match[0]
        return " " * len(found) if found[0] == "#" else "\\x" if found[1] == " " else found

    mask = _ESCAPE_OR_COMMENT.sub(hidden, _SPACES.sub(" ", text))
    kinds = {} if mask.isascii() else {ord(each): _kind(each) for each in set(mask)}
    if _JOINING.isdisjoint(kinds.values()):
        return mask
    letters = list(mask)
    for cluster in _CLUSTER.finditer(mask.translate(kinds)):
        start, end = cluster.span()
        if end - start > 1:
            base = mask[start] if mask[start] in " :\\" else "x"  # these three only carry a mark
            letters[start:end] = base + MARK * (end - start - 1)
    return "".join(letters)


def symbols(text: str, mask: str) -> Symbols:
    if not _LONGER.search(mask):
        return tuple(text)
    if text == mask and "\\" not in mask and " " not in mask:
        return tuple(_SYMBOL.findall(text))
    return tuple(symbol for symbol, _ in spelt_symbols(text, mask))


def spelt_symbols(text: str, mask: str) -> list[tuple[str, str]]:
    """Each symbol, with its part of the mask."""
    found = []
    for match in _SYMBOL.finditer(mask):
        symbol = text[match.start() : match.end()]
        if symbol[0] == "\\":
            symbol = symbol[1:]
        elif " " in match[0]:
            symbol = re.sub(" +", " ", _SPACES.sub(" ", symbol))
        found.append((symbol, match[0]))
    return found
