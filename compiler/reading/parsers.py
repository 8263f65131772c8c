"""Making a Lark parser, and explaining where one stopped."""

import re
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedInput, UnexpectedToken

from ..diagnostics import Fault, listed
from ..limits import MAX_NESTING
from ..source import Span


@cache
def parser(module: str, name: str, *start: str, positions: bool = False) -> Lark:
    """Of the grammar beside a module's file. Its tables are kept with that module's bytecode."""
    path = Path(module).with_name(name)
    tables = path.with_name("__pycache__") / f"{name}.{sys.implementation.cache_tag}"
    return Lark(
        path.read_text("utf-8"),
        parser="lalr",
        start=list(start),
        propagate_positions=positions,
        cache=str(tables) if tables.parent.is_dir() else False,
    )


def parsed(lark: Lark, start: str, span: Span, words: Mapping[str, str], text: str = "") -> Any:
    """The tree of a span, or of `text` in its place. `words` name what may be missing."""
    text = text or span.text
    try:
        return lark.parse(text, start=start)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(text.rstrip()) if ended else error.pos_in_stream or 0
        word = re.split(r"[ \t\n]", text[position : position + 40])[0]
        expected = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
        wanted = dict.fromkeys(word for token, word in words.items() if token in expected)
        raise Fault(
            "this ends too early" if ended else f"`{word}` is not understood here",
            Span(span.source, span.start + position, span.start + position + max(len(word), 1)),
            f"expected {listed(wanted, 'or')}" if wanted else "",
        ) from None


def too_deep(span: Span) -> Fault:
    return Fault(f"this is nested deeper than MAX_NESTING, {MAX_NESTING} levels", span)
