"""Answering a stream of words, one a line, in constant memory and on several cores.

Workers take blocks in turn, look their lines up without the GIL, and write in the order of reading.
A block is whatever has arrived, so a program that writes a line and waits gets its answer. The
locks are `_thread`'s, because importing `threading` takes as long as answering 50,000 words.
"""

from __future__ import annotations

import _thread
import os
import sys

from .errors import InputError, LimitError
from .kernel.formatter import Formatter
from .limits import check_length
from .text import Blocks, decoded_part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import BinaryIO

    from .kernel.speller import Speller

MAX_WORKERS = 4


def answer(speller: Speller, source: Blocks | Iterable[str], output: BinaryIO) -> None:
    """Write what flookup prints for each line of a stream, or for each word."""
    if isinstance(source, Blocks):
        Pipeline(speller, source, output).run()
        return
    formatter = Formatter(speller)
    for word in source:
        check_length(word)
        formatter.begin(word.replace("\n", " ") + "\n", False)
        formatter.advance()
        output.write(formatter.output())
    output.flush()


def texts(blocks: Blocks) -> Iterator[str]:
    """A stream's text in pieces that end between words, up to the first line that is no text."""
    line, word = 1, ""
    for block in blocks:
        if good := decoded_part(block):
            text = word + good
            end = len(text) if text[-1] == "\n" else text.rfind(" ") + 1 or len(text)
            word = text[end:]
            line += good.count("\n")
            yield text[:end]
        if len(good) < len(block):
            raise blocks.undecodable(line)


def lines(blocks: Blocks, before_reading: Callable[[], object] = object) -> Iterator[str]:
    """The lines of a stream. One that outgrows a block is cut short there."""
    inside_line = False
    for text in texts(blocks):
        *whole, rest = text.split("\n")
        yield from (whole or [rest])[inside_line:]
        inside_line = not whole
        before_reading()


class Pipeline:
    """Writes to `output` what flookup prints for the lines of `blocks`."""

    def __init__(self, speller: Speller, blocks: Blocks, output: BinaryIO) -> None:
        self._speller, self._blocks, self._output = speller, blocks, output
        self._reading = _thread.allocate_lock()
        self._newest_written = _thread.allocate_lock()
        self._finished = _thread.allocate_lock()
        self._inside_line = self._stopped = False
        self._lines = 0
        self._error: BaseException | None = None

    def run(self) -> None:
        self._finished.acquire()
        try:
            for core in cores()[:MAX_WORKERS]:
                _thread.start_new_thread(self._work, (Formatter(self._speller), core))
            self._finished.acquire()
        finally:
            self._stopped = True
        if self._error:
            raise self._error

    def _work(self, formatter: Formatter, core: int) -> None:
        _start_on(core)
        while not self._stopped:
            written = _thread.allocate_lock()
            written.acquire()
            error: BaseException | None = None
            more = False
            try:
                with self._reading:
                    turn, self._newest_written = self._newest_written, written
                    block = next(self._blocks)
                    inside_line, self._inside_line = self._inside_line, block[-1] != "\n"
                good = decoded_part(block)
                formatter.begin(good, inside_line)
                more = formatter.advance()
            except BaseException as raised:
                error = raised
            turn.acquire()
            if not self._stopped:
                try:
                    self._write(formatter, more, error)
                    if len(good) < len(block):
                        raise self._blocks.undecodable(self._lines + 1)
                except BaseException as raised:
                    self._error = None if isinstance(raised, StopIteration) else raised
                    self._stopped = True
                    self._finished.release()
            written.release()

    def _write(self, formatter: Formatter, more: bool, error: BaseException | None) -> None:
        """Write a block's answers, up to the line that failed if one did."""
        try:
            if error:
                raise error
            while more:
                self._output.write(formatter.output())
                more = formatter.advance()
        except (InputError, LimitError) as fault:
            self._output.write(formatter.output())
            line = self._lines + formatter.lines + 1
            raise type(fault)(f"{self._blocks.name}, line {line}: {fault}") from None
        self._output.write(formatter.output())
        self._output.flush()
        self._lines += formatter.lines


def cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def _start_on(core: int) -> None:
    """Move this thread, and leave it free. Linux may keep new threads together for a whole run."""
    if sys.platform == "linux":
        allowed = os.sched_getaffinity(0)
        try:
            os.sched_setaffinity(0, [core])
            os.sched_setaffinity(0, allowed)
        except OSError:  # a sandbox may forbid it
            return
