"""A process that answers one question at a time, and is killed if it takes too long."""

import json
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any, NamedTuple

from .folder import Folder

MAX_SECONDS = 30
"""For one answer, unless `--time-limit` gives another."""

MAX_MEMORY_BYTES = 3 << 30
"""Of the process, where the system can limit that."""

_LEAST_PATIENCE = 6.0

Data = dict[str, Any]


class Question(NamedTuple):
    """`kind` names a function of `answers`. `texts` are the unsaved files, by their real paths."""

    kind: str
    folder: Folder
    texts: dict[str, str]
    details: dict[str, Any]


class Worker:
    """A question that waits gives way to a newer one of its kind from the same page.

    One that is running gives way to newer texts, but only once it has taken far longer than usual,
    since a new process has to compile everything again.
    """

    def __init__(self, seconds: float = MAX_SECONDS, memory: int = MAX_MEMORY_BYTES) -> None:
        self.seconds, self.memory = seconds, memory
        self._patience = _LEAST_PATIENCE
        self._turn = threading.Lock()
        self._latest: dict[tuple[str, str], Question] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: queue.Queue[bytes] = queue.Queue()
        self._closed = False

    def ask(self, question: Question, page: str = "") -> Data:
        key = page, question.kind
        self._latest[key] = question
        with self._turn:
            if self._latest[key] is not question or self._closed:
                return {"superseded": True}
            return self._answer(question, page)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _answer(self, question: Question, page: str) -> Data:
        if self._process is None or self._process.poll() is not None:
            self._start()
        process, began = self._process, time.monotonic()
        assert process and process.stdin
        with suppress(OSError, ValueError):  # it has died, and its empty reply will say so
            pickle.dump((question, self.seconds), process.stdin)
            process.stdin.flush()
        while (taken := time.monotonic() - began) < self.seconds:
            try:
                reply = self._replies.get(timeout=0.05)
            except queue.Empty:
                newest = self._latest.get((page, "check"), question)
                if taken > self._patience and newest[1:3] != question[1:3]:
                    self._stop()
                    return {"superseded": True}
                continue
            if not reply:
                self._stop()
                limit = f"MAX_MEMORY_BYTES, {self.memory:,} bytes"
                return {"error": f"the compiler stopped; it may have needed more than {limit}"}
            self._patience = max(self._patience, 2 * taken)
            return dict(json.loads(reply))
        self._stop()
        return {
            "error": f"the compiler was stopped after {self.seconds:g} s; undo the last change, "
            "or start the playground with a higher --time-limit"
        }

    def _start(self) -> None:
        self._stop()
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.answers", str(self.memory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the server
        )
        self._replies = queue.Queue()
        threading.Thread(target=_listen, args=(process.stdout, self._replies), daemon=True).start()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()


def _listen(output: IO[bytes], replies: queue.Queue[bytes]) -> None:
    with output:
        for line in output:
            replies.put(line if line.endswith(b"\n") else b"")
    replies.put(b"")
