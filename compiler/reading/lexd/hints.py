"""Explaining why a line of lexd could not be parsed."""

import re

from ...diagnostics import Fault
from ...source import Span

_HEADERS = {
    "PATTERN": "write `PATTERN Name`",
    "LEXICON": "write `LEXICON Name`, `LEXICON Name(2)` or `LEXICON Name(2)[tag]`",
    "ALIAS": "write `ALIAS Lexicon OtherName`",
}
_CLOSERS = {"<": ">", "{": "}", "[": "]", "(": ")"}
_INSTEAD = {"/": "RPAR", ")": "SLASH"}
"""A regular expression that ends with the wrong one of these."""


def explain(start: str, mask: str, at: int, expected: set[str], span: Span) -> Fault:
    """The parser stopped at offset `at` of `mask`, where it would have taken one of `expected`."""
    found, before = mask[at : at + 1], mask[:at].rstrip()[-1:]
    place = Span(span.source, span.start + at, min(span.start + at + 1, span.end + 1))
    unexpected = f"`{place.text}` is not understood here" if found else "this line ends too early"
    if start == "header":
        rule = "a name has no space and none of :?|()<>[]*+"
        return Fault(unexpected, place, f"{_HEADERS[mask.split()[0]]}; {rule}")
    if start == "tags":
        label = "write tags as in `[a,-b,|[c,d],^[e,f]]`, with one comma or space between them"
        return Fault(unexpected if found.strip() else "a tag is missing here", place, label)
    in_regex = "SYMBOL" in expected or _INSTEAD.get(found) in expected
    if found == "\\":
        return Fault("this backslash escapes nothing", place, "write `\\\\` for a backslash")
    if found in ("<", "{", "[") and (in_regex or "FORM" in expected):
        label = f"close it with `{_CLOSERS[found]}`, or write `\\{found}` for the character"
        return Fault(f"this `{found}` is never closed", place, label)
    if in_regex and found in ("?", "*", "+"):
        label = f"write `(x){found}`, or `\\{found}` for the character"
        return Fault(f"in a regular expression, `{found}` follows a bracketed group", place, label)
    if in_regex and found != "]":
        label = "close each `(` with `)` and the whole with `/`; `\\/` is a slash"
        return Fault("this regular expression is not closed properly", place, label)
    if start == "row" or in_regex:
        return Fault(unexpected, place, f"write `\\{found}` for the character")
    if "CLOSE" in expected and "NAME" not in expected:
        label = "it holds one entry of one column, then `]`; write `\\ ` for a space"
        return Fault("this anonymous lexicon is not closed", place, label)
    if found == "<" and re.search(r"<\w+>", mask[at:]):
        return Fault(unexpected, place, "put text in square brackets, as in `[<n>:]`")
    if before in ("|", "<", ">", ":") and "NAME" in expected:
        return Fault(f"a name is missing after `{before}`", place, "name a lexicon or a pattern")
    if found in ("?", "*", "+"):
        return Fault(unexpected, place, "one of `?`, `*` and `+` may stand directly after an item")
    if found in ("|", "<", ">"):
        return Fault(unexpected, place, "it stands between two items, and every `<` before any `>`")
    if not found:
        return Fault("a `(` is never closed", place, "add `)`")
    return Fault(unexpected, place, "nothing opens this bracket" if found in ")]" else "remove it")
