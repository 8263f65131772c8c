"""What `morph tag` prints for a sentence: CoNLL-U, JSON, `word/TAG` or `word&TAG;`."""

from __future__ import annotations

from collections.abc import Callable
from json import dumps

from ..errors import InputError
from .conllu import FEATS, ID, LEMMA, MISC, UPOS, XPOS, Block, escaped
from .kernel.token import Reading, Token
from .kernel.writing import Writer, rival_note

FORMATS = ("conllu", "json", "tagged", "bnc")


def writer(format: str, tagset: str, offsets: bool) -> Callable[[list[Token]], bytes]:
    """A sentence is complete once `heading` stands before it."""
    if format not in FORMATS:
        raise InputError(f"no format is named `{format}`; try {', '.join(FORMATS)}")
    compiled = Writer()
    if format == "conllu":
        return compiled.conllu
    if format == "json":
        return lambda tokens: compiled.json(tokens, offsets)
    before, after = ("/", "") if format == "tagged" else ("&", ";")

    def tag(reading: Reading | None) -> str:
        return "" if reading is None else (tagset == "xpos" and reading.xpos) or reading.upos

    def word(token: Token) -> str:
        tags = f"{tag(token.reading)}-{tag(token.rival)}" if token.rival else tag(token.reading)
        return f"{token.form.replace(' ', '_')}{before}{tags}{after}"

    return lambda tokens: f"{' '.join(map(word, tokens))}\n".encode()


def heading(format: str, number: int, name: str | None, first: bool) -> bytes:
    """`name` is the sentence's file, where there are several."""
    if format == "json":
        file = f'"file": {dumps(name)}, ' if name else ""
        return f'{{"id": {number}, {file}'.encode()
    if format != "conllu":
        return b""
    document = f"# newdoc id = {' '.join(name.split())}\n" if name and first else ""
    return f"{document}# sent_id = {number}\n".encode(errors="replace")


def annotated(block: Block, tokens: list[Token]) -> bytes:
    """A sentence of CoNLL-U with these readings, and all else as it was."""
    for row, token in zip((row for row in block.rows if row[ID].isdigit()), tokens, strict=True):
        if reading := token.reading:
            row[LEMMA], row[UPOS], row[FEATS] = reading.lemma, reading.upos, reading.feats or "_"
            row[XPOS] = reading.xpos or row[XPOS]
            notes = [f"Analysis={escaped(reading.analysis)}"] if reading.analysis else []
            notes += [rival_note(reading, token.rival)] if token.rival else []
            notes += [
                note
                for note in row[MISC].split("|")
                if note != "_" and not note.startswith(("Analysis=", "Rival="))
            ]
            row[MISC] = "|".join(notes) or "_"
    return "\n".join([*block.comments, *map("\t".join, block.rows), "\n"]).encode()
