"""Analysing running text for the pipelines of Apertium and of VISL CG-3."""

from __future__ import annotations

from .errors import InputError, LimitError
from .kernel.tokens import Tokenizer
from .text import BLOCK_BYTES, UNDECODABLE, decoder, undecodable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

    from .kernel.speller import Speller

FORMATS = ("apertium", "cg")


def tag_names(symbols: Iterable[str]) -> dict[str, str]:
    """`+Noun`, `^DB`, `Neg+`, `<n>` and `[N]` are tags. Other longer symbols, as `sh`, are text."""
    names = {}
    for symbol in sorted(symbols):
        if symbol[0] + symbol[-1] in ("<>", "[]"):
            names[symbol] = symbol[1:-1]
        elif symbol[0] in "+^":
            names[symbol] = symbol[1:]
        elif symbol[-1] == "+":
            names[symbol] = symbol[:-1]
    return {symbol: "_".join(name.split()) for symbol, name in names.items() if name.strip()}


def tokenizer(
    known: Speller, guessing: Speller | None, symbols: Iterable[str], format: str
) -> Tokenizer:
    if format not in FORMATS:
        raise InputError(f"no stream format is named `{format}`; try {' or '.join(FORMATS)}")
    return Tokenizer(known, guessing, tag_names(symbols), format == "cg")


def answer(tokens: Tokenizer, source: BinaryIO, output: BinaryIO, encoding: str, name: str) -> None:
    """Write the answer to each line, and to the text before each NUL, as soon as it has arrived."""
    characters, read = decoder(encoding, keep_line_ends=True), getattr(source, "read1", source.read)
    started = ended = False
    while not ended:
        data = read(BLOCK_BYTES)
        ended = not data
        # The decoder waits for three bytes to rule out a byte-order mark; an answer cannot wait.
        short = not started and len(data) < 3 and data.endswith((b"\n", b"\0"))
        started = True
        text, fault, _ = characters.decode(data, ended or short).partition(UNDECODABLE)
        try:
            tokens.feed(text, ended and not fault)
        except LimitError as error:
            raise LimitError(f"{name}, line {tokens.line}: {error}") from None
        finally:
            output.write(tokens.output())
            output.flush()
        if fault:
            raise InputError(f"{name}, line {tokens.line}: {undecodable(encoding)}")
    if tokens.open_since:
        raise InputError(
            f"{name}, line {tokens.open_since}: `[` opens a superblank that never ends; "
            "write `\\[` for the character"
        )
