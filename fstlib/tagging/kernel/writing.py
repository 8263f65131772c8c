"""A tagged sentence as CoNLL-U or JSON. What a reading adds to a line is written out only once."""

from __future__ import annotations

import json
import unicodedata

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.fstlib.kernel.query import Buffer
from cython.cimports.fstlib.tagging.kernel.token import Reading, Token
from cython.cimports.libc.string import memcpy

from ..conllu import escaped

_quoted = json.encoder.encode_basestring


@cython.cclass
class Writer:
    """Each method returns a sentence without its number, which only the end of a stream knows."""

    _lines: Buffer
    _text: Buffer

    def __init__(self) -> None:
        self._lines, self._text = Buffer(), Buffer()

    def conllu(self, tokens: list[Token]) -> bytes:
        lines, text = self._lines, self._text
        lines.size = text.size = 0
        _put(text, b"# text = ")
        token: Token
        last: Token = None
        size = len(tokens)
        for at in range(size):
            token = tokens[at]
            if not token.joined:
                end: cython.Py_ssize_t = at + 1
                while end < size and cython.cast(Token, tokens[end]).joined:
                    end += 1
                last = tokens[end - 1]
                if end > at + 1:
                    _put_number(lines, at + 1)
                    _put(lines, b"-")
                    _put_number(lines, end)
                    form = _normal("".join([each.form for each in tokens[at:end]]))
                    _put(lines, f"\t{form}\t_\t_\t_\t_\t_\t_\t_\t".encode())
                    _put_place(lines, token, last)
            reading = token.reading
            if reading.conllu is None:
                _prepare(token.form, reading)
            _put(text, reading.written)
            if token.space_after and at + 1 < size:
                _put(text, b" ")
            _put_number(lines, at + 1)
            _put(lines, reading.conllu)
            filled: cython.bint = reading.analysis is not None
            if token.rival is not None:
                _put(lines, ("|" * filled + rival_note(reading, token.rival)).encode())
                filled = True
            if token.joined or last is not token:
                _put(lines, b"\n" if filled else b"_\n")
            else:
                if filled:
                    _put(lines, b"|")
                _put_place(lines, token, token)
        _put(text, b"\n")
        _put(lines, b"\n")
        memcpy(text.reserve(lines.size), lines.data, lines.size)
        return PyBytes_FromStringAndSize(text.data, text.size + lines.size)

    def json(self, tokens: list[Token], offsets: cython.bint) -> bytes:
        lines = self._lines
        lines.size = 0
        token: Token
        text = []
        for token in tokens:
            text.append(token.form)
            if token.space_after and token is not tokens[-1]:
                text.append(" ")
        _put(lines, f'"text": {_quoted("".join(text))}, "tokens": ['.encode())
        for token in tokens:
            if token.reading.json is None:
                token.reading.json = (
                    f'{{"form": {_quoted(token.form)}, {_members(token.reading)}'.encode()
                )
            _put(lines, token.reading.json)
            if offsets:
                _put(lines, b', "start": ')
                _put_number(lines, token.start)
                _put(lines, b', "end": ')
                _put_number(lines, token.end)
            if token.rival is not None:
                _put(lines, f', "rival": {{{_members(token.rival)}}}'.encode())
            _put(lines, b"}]}\n" if token is tokens[-1] else b"}, ")
        return PyBytes_FromStringAndSize(lines.data, lines.size)


def rival_note(reading: Reading, rival: Reading) -> str:
    """For the MISC column: the rival's part of speech and its own tag."""
    return "Rival=" + escaped(f"{rival.upos},{rival.xpos}" if rival.xpos else rival.upos)


@cython.cfunc
def _prepare(form: str, reading: Reading) -> None:
    form = _normal(form)
    note = "" if reading.analysis is None else f"Analysis={escaped(reading.analysis)}"
    reading.written = form.encode()
    reading.conllu = (
        f"\t{form}\t{reading.lemma}\t{reading.upos}\t{reading.xpos or '_'}"
        f"\t{reading.feats or '_'}\t_\t_\t_\t{note}"
    ).encode()


@cython.cfunc
def _normal(form: str) -> str:
    """CoNLL-U must be in NFC, and has no space but single plain ones."""
    form = unicodedata.normalize("NFC", form)
    return " ".join(form.split()) if " " in form else form


@cython.cfunc
def _members(reading: Reading) -> str:
    pairs = [pair.split("=", 1) for pair in reading.feats.split("|") if pair]
    features = ", ".join([f"{_quoted(name)}: {_quoted(value)}" for name, value in pairs])
    return (
        f'"lemma": {_quoted(reading.lemma)}, "upos": "{reading.upos}", '
        f'"xpos": {_quoted(reading.xpos) if reading.xpos else "null"}, "features": {{{features}}}, '
        f'"analysis": {"null" if reading.analysis is None else _quoted(reading.analysis)}, '
        f'"guessed": {"true" if reading.analysis is None or reading.analysis.guessed else "false"}'
    )


@cython.cfunc
def _put_place(lines: Buffer, first: Token, last: Token) -> None:
    _put(lines, b"TokenRange=" if last.space_after else b"SpaceAfter=No|TokenRange=")
    _put_number(lines, first.start)
    _put(lines, b":")
    _put_number(lines, last.end)
    _put(lines, b"\n")


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _put(buffer: Buffer, data: bytes) -> cython.int:
    memcpy(buffer.reserve(len(data)), cython.cast(cython.p_char, data), len(data))
    buffer.size += len(data)
    return 0


@cython.cfunc
@cython.exceptval(-1, check=False)
def _put_number(buffer: Buffer, number: cython.ulonglong) -> cython.int:
    digits = cython.declare(cython.char[48])
    start: cython.int = 24
    while number or start == 24:
        start -= 1
        digits[start] = 48 + number % 10
        number //= 10
    memcpy(buffer.reserve(24), digits + start, 24)
    buffer.size += 24 - start
    return 0
