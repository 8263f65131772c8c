"""Talking to a worker process, and ending one that takes too long."""

import asyncio
import pickle
import sys
import time
from subprocess import PIPE, Popen
from typing import Any

from .membership import Sources
from .questions import Check, Question

MAX_COMPILE_SECONDS = 300
_LEAST_PATIENCE = 3.0


class WorkerLost(Exception):
    """Its text is for the user."""


class Link:
    """One request runs at a time. A caller that stops waiting leaves its request running."""

    def __init__(self, sources: Sources, options: dict[str, Any]) -> None:
        self._opening = pickle.dumps((sources, options))
        self._process: Popen[bytes] | None = None
        self._running: asyncio.Task[Any] | None = None
        self._turn = asyncio.Lock()
        self._started, self._patience = 0.0, _LEAST_PATIENCE

    async def ask(self, request: Check | Question) -> Any:
        async with self._turn:
            if self._running and not self._running.done():
                await self._wait_out(self._running, urgent=isinstance(request, Check))
            self._started = time.monotonic()
            self._running = asyncio.create_task(self._exchange(request))
            reply = await asyncio.shield(self._running)
        if isinstance(reply, WorkerLost):
            raise reply
        return reply

    async def _wait_out(self, running: "asyncio.Task[Any]", urgent: bool) -> None:
        """A worker remembers what it compiled, so an outdated request gets some time to finish."""
        left = max(0, self._started + self._patience - time.monotonic())
        await asyncio.wait([running], timeout=left if urgent else None)
        if not running.done():
            self.end()
            await asyncio.wait([running])

    async def _exchange(self, request: Check | Question) -> Any:
        data = pickle.dumps(request)
        try:
            if self._process is None:
                # -P: a module in the editor's folder must not stand in for one of ours.
                command = sys.executable, "-P", "-m", f"{__package__}.worker"
                self._process = Popen(command, stdin=PIPE, stdout=PIPE)
                data = self._opening + data
            async with asyncio.timeout(MAX_COMPILE_SECONDS):
                reply = await asyncio.to_thread(_reply, self._process, data)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.end()
            if isinstance(error, TimeoutError):
                limit = f"MAX_COMPILE_SECONDS, {MAX_COMPILE_SECONDS}"
                return WorkerLost(f"compiling took longer than {limit}")
            return WorkerLost("the compiler stopped, perhaps for lack of memory")
        except asyncio.CancelledError:
            self.end()
            raise
        self._patience = max(self._patience, min(30, 2 * (time.monotonic() - self._started)))
        return reply

    def end(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = None


def _reply(process: "Popen[bytes]", data: bytes) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(data)
    process.stdin.flush()
    return pickle.load(process.stdout)
