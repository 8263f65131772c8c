"""Splitting a side of a lexc entry into symbols, the longest declared one first."""

import re
from collections.abc import Iterable

from ...model import NOTHING, Symbols

_ZERO = "\0"  # stands for %0 while a form is split; no source has it
_ESCAPE = re.compile("%(.)")
_SPECIAL = {"0": NOTHING, _ZERO: "0", "@0@": NOTHING, "@_EPSILON_SYMBOL_@": NOTHING, "@ZERO@": "0"}
LOOKS_DECLARED = re.compile(
    r"@[PNRDCU]\.[^@]+@|<[^<>\s]+>|\{[^{}\s]+\}|[+^]\d?[A-Z][\w/]*|\[[A-Za-z]\w*\]"
)
"""A flag diacritic, a tag, an archiphoneme or a trigger."""


def unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text) if "%" in text else text


class Splitter(dict[str, Symbols]):
    """The symbols of each form. `suspect` collects, by form, what looks declared and is not."""

    def __init__(self, declared: Iterable[str], suspect: dict[str, list[str]]) -> None:
        super().__init__({"": ()})
        longer = sorted(
            {s for s in (*declared, *_SPECIAL) if len(s) > 1}, key=lambda s: (-len(s), s)
        )
        by_first: dict[str, list[str]] = {}
        for symbol in longer:
            by_first.setdefault(symbol[0], []).append(_pattern(symbol[1:]))
        choices = (f"{_pattern(first)}(?:{'|'.join(rest)})" for first, rest in by_first.items())
        self._find = re.compile("|".join([*choices, "."])).findall
        self.special = re.compile(f"[{re.escape(''.join([*by_first, '%0<{+^[']))}]").search
        self._suspect = suspect

    def __missing__(self, form: str) -> Symbols:
        text = form
        if "%%" in form:
            text = _ESCAPE.sub(lambda escape: _ZERO if escape[1] == "0" else escape[1], form)
        elif "%" in form:
            text = form.replace("%0", _ZERO).replace("%", "")
        symbols = self._find(text)
        if LOOKS_DECLARED.search(text):
            letters = "".join([symbol if len(symbol) == 1 else " " for symbol in symbols])
            if found := LOOKS_DECLARED.findall(letters.replace(_ZERO, "0")):
                self._suspect[form] = found
        if "0" in text or _ZERO in text or "@" in text:
            symbols = [_SPECIAL.get(symbol, symbol.replace(_ZERO, "0")) for symbol in symbols]
        result = self[form] = tuple(symbols)
        return result


def _pattern(text: str) -> str:
    return re.escape(text).replace("0", f"[0{_ZERO}]")
