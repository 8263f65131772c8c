"""Following one grammar through its edits."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from ..diagnostics import Report
from ..facts import read_facts
from ..model import ROOT
from ..workbench import Draft, Project
from ..workbench.watching import stamps
from .findings import Finding, findings, top_of
from .link import Link, WorkerLost
from .membership import Sources, mains_above
from .outline import Outline
from .questions import Answer, Check, Question

Result = TypeVar("Result")

DEBOUNCE_SECONDS = 0.15
_QUIET_SECONDS = 2.0  # so long, an edit leaves the old findings, so that they do not flicker
_HOVER_SECONDS = 2.5
_PART = (
    f"only the syntax is checked: no grammar includes this file, and it has no `lexicon {ROOT}`\n"
    "include it in a main.morph, or give its grammar to `morphc lsp`"
)

_reading = ThreadPoolExecutor(1)


async def in_turn(work: Callable[[], Result]) -> Result:
    """On the one thread that reads grammars, since nothing in a reader is safe across threads."""
    return await asyncio.get_running_loop().run_in_executor(_reading, work)


class Session:
    """`texts` are the open files as they are now. `publish` is called when `findings` are new.

    `findings` is None from an edit until the new text has been looked at.
    """

    def __init__(
        self,
        sources: Sources,
        options: dict[str, Any],
        given: bool,
        texts: Mapping[Path, str],
        publish: Callable[[], None],
    ) -> None:
        self.findings: list[Finding] | None = None
        self._sources, self._given, self._texts, self._publish = sources, given, texts, publish
        self._project, self._link = Project(sources, **options), Link(sources, options)
        self.stamps = dict(zip(sources, stamps(sources), strict=True))
        self._outline: asyncio.Future[Outline] | None = None
        self._latest: asyncio.Future[Outline] | None = None
        self._checking: asyncio.Task[None] | None = None
        self._faulty = False

    def changed(self) -> None:
        if self._checking:
            self._checking.cancel()
        self.findings = self._outline = None
        self._checking = asyncio.create_task(self._check())

    def changed_on_disk(self) -> bool:
        now = dict(zip(self.stamps, stamps(self.stamps), strict=True))
        before, self.stamps = self.stamps, now
        return any(now[path] != before[path] for path in now if path not in self._texts)

    def close(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = None
        self._link.end()

    async def outline(self) -> Outline:
        """Of the text as it is now. The edits that come during one reading share the next."""
        while self._outline is None and self._latest and not self._latest.done():
            await asyncio.wait([self._latest])
        if self._outline is None:
            self._outline = self._latest = asyncio.ensure_future(self._read())
        return await asyncio.shield(self._outline)

    async def _read(self) -> Outline:
        texts: dict[Any, str] = dict(self._texts)
        draft = await in_turn(lambda: self._project.draft(texts))
        unknown = draft.files.keys() - self.stamps.keys()
        if any(texts.get(path) != self._texts.get(path) for path in unknown):
            return await self._read()  # it was edited before it was known to belong here
        now = zip(draft.files, stamps(draft.files), strict=True)
        self.stamps = {path: self.stamps.get(path, stamp) for path, stamp in now}
        return Outline(draft)

    async def answer(self, question: Question) -> Answer | None:
        try:
            async with asyncio.timeout(_HOVER_SECONDS):
                while self._checking and not self._checking.done():
                    await asyncio.wait([self._checking])
                if self._is_part((await self.outline()).draft):
                    return None
                answer: Answer | None = await self._link.ask(question)
                return answer
        except TimeoutError:
            return Answer("still compiling; ask again in a moment")
        except WorkerLost as lost:
            return Answer(str(lost))

    async def _check(self) -> None:
        await asyncio.sleep(DEBOUNCE_SECONDS)
        draft, home = (await self.outline()).draft, self._sources[0]
        if self._is_part(draft):
            read_facts(draft.grammar, facts := Report())  # their tags are in the missing files
            own = (each for each in draft.report.diagnostics if each not in facts.added)
            self._show([Finding("warning", _PART, top_of(home)), *findings(own, home)])
            return
        read = findings(draft.report.diagnostics, home)
        urgent, self._faulty = self._faulty or draft.report.errors, bool(draft.report.errors)
        checking = self._checking

        def show_early() -> None:
            if self._checking is checking:
                self._show(read)

        early = asyncio.get_running_loop().call_later(0 if urgent else _QUIET_SECONDS, show_early)
        try:
            texts = {path: text for path, text in self._texts.items() if path in draft.files}
            self._show(await self._link.ask(Check(texts)))
        except WorkerLost as lost:
            self._show([*read, Finding("error", str(lost), top_of(home))])
        finally:
            early.cancel()

    def _is_part(self, draft: Draft) -> bool:
        """Of a larger grammar that was not found, whose names it may use."""
        grammar, home = draft.grammar, self._sources[0]
        if self._given or grammar.foreign or ROOT in grammar.lexicons or ROOT in grammar.unread:
            return False
        return bool(grammar.lexicons) or any(main != home for main in mains_above(home))

    def _show(self, found: list[Finding]) -> None:
        self.findings = found
        self._publish()
