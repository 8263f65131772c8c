"""The open files, and a session for each grammar that has one of them."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..workbench.watching import stamps
from .findings import Finding
from .membership import Membership, Sources
from .notations import morph
from .session import Session, in_turn

_POLL_SECONDS = 0.5


class Grammars:
    """`publish` gets all the findings of a file, when they or its text are new."""

    def __init__(
        self,
        membership: Membership,
        options: dict[str, Any],
        publish: Callable[[Path, list[Finding]], None],
    ) -> None:
        self.texts: dict[Path, str] = {}
        self.membership, self._options, self._publish = membership, options, publish
        self._sessions: dict[Sources, Session] = {}
        self._owners: dict[Path, Sources] = {}
        self._published: dict[Path, list[Finding]] = {}
        self._edited: set[Path] = set()
        self._grouping: asyncio.Task[None] | None = None
        self._watching = asyncio.create_task(self._watch())

    def edit(self, path: Path, text: str | None) -> None:
        """With None, the file is closed."""
        before = self.texts.pop(path, None)
        if text is not None:
            self.texts[path] = text
        self._edited.add(path)
        for session in self._sessions.values():
            if path in session.stamps:
                session.changed()
        if before is None or text is None or morph.includes(before) != morph.includes(text):
            self.regroup()

    def regroup(self) -> None:
        if self._grouping:
            self._grouping.cancel()
        self._grouping = asyncio.create_task(self._group())

    async def session(self, path: Path) -> Session | None:
        while self._grouping and not self._grouping.done():
            await asyncio.wait([self._grouping])
        return self._sessions.get(self._owners.get(path, ()))

    def close(self) -> None:
        for task in filter(None, (self._watching, self._grouping)):
            task.cancel()
        for session in self._sessions.values():
            session.close()

    async def _group(self) -> None:
        texts, membership = dict(self.texts), self.membership

        def owners() -> dict[Path, Sources]:
            membership.forget()
            return {path: membership.sources(path, texts) for path in texts}

        self._owners = await in_turn(owners)
        wanted = {*self._owners.values(), membership.given} - {()}
        for sources in self._sessions.keys() - wanted:
            self._sessions.pop(sources).close()
        for sources in wanted - self._sessions.keys():
            given, options = sources == membership.given, self._options
            if not given and sources[0].suffix == ".morph":  # the others are for HFST's formats
                options = {key: options[key] for key in options.keys() & {"encoding", "max_states"}}
            self._sessions[sources] = Session(sources, options, given, self.texts, self._show)
            self._sessions[sources].changed()
        self._show()

    async def _watch(self) -> None:
        """A folder changes when a file comes or goes."""
        seen: dict[Path, object] = {}
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            changed = [each for each in self._sessions.values() if each.changed_on_disk()]
            for session in changed:
                session.changed()
            near = {path.parent for path in self.texts} | self.membership.owners_to_be()
            before, seen = seen, dict(zip(near, stamps(near), strict=True))
            if changed or seen != before:
                self.regroup()

    def _show(self) -> None:
        """A file waits for every grammar that has it, so that nothing outdated is sent."""
        found: dict[Path, list[Finding]] = {path: [] for path in (*self._published, *self._edited)}
        waiting: set[Path] = set()
        for session in self._sessions.values():
            if session.findings is None:
                waiting.update(session.stamps)
            for finding in session.findings or ():
                found.setdefault(finding.place.path, []).append(finding)
        known = {path for session in self._sessions.values() for path in session.stamps}
        for path in found.keys() - waiting - (self.texts.keys() - known):
            own = list(dict.fromkeys(found[path]))
            if path in self._edited or own != self._published.get(path, []):
                self._edited.discard(path)
                self._published[path] = own
                self._publish(path, own)
