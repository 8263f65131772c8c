"""The process that compiles one grammar. It replies to each message, until its input ends."""

import os
import pickle
import sys
from contextlib import suppress
from typing import Any

from ..building import working_room
from ..diagnostics import CompileError
from ..workbench import Project
from .examples import Examples
from .findings import Finding, findings
from .membership import Sources
from .questions import Answer, Check, Question


class Worker:
    """Questions go to the last text that compiled."""

    def __init__(self, sources: Sources, options: dict[str, Any]) -> None:
        self._project, self._home = Project(sources, **options), sources[0]
        self._examples: Examples | None = None
        self._earlier = False

    def check(self, request: Check) -> list[Finding]:
        draft = self._project.draft({str(path): text for path, text in request.texts.items()})
        found, self._earlier = list(draft.diagnostics), True
        try:
            self._examples, self._earlier = Examples(draft), False
            found += [failure for _, failure in draft.outcomes if failure]
        except CompileError as error:
            found += error.diagnostics
        return findings(found, self._home)

    def answer(self, question: Question) -> Answer | None:
        if not self._examples:
            return Answer("the grammar has errors, so it has no forms or pairs yet")
        with working_room():
            answer = self._examples.answer(question)
        return answer and answer._replace(earlier=self._earlier)


def main() -> None:
    """The first message has the arguments of the `Worker`."""
    requests, output = sys.stdin.buffer, os.dup(1)
    os.dup2(2, 1)  # whatever a library prints must not pass for a reply
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt), open(output, "wb") as replies:
        worker = Worker(*pickle.load(requests))
        while True:
            asked = pickle.load(requests)
            reply = worker.check(asked) if isinstance(asked, Check) else worker.answer(asked)
            pickle.dump(reply, replies)
            replies.flush()


if __name__ == "__main__":
    main()
