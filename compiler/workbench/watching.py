"""Waiting for a grammar's files to change."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from .project import Draft, Project

_INTERVAL = 0.05


def drafts(project: Project) -> Iterator[Draft]:
    """One now, and another whenever a file that it read, or looked for, is no longer the same."""
    while True:
        started = time.time_ns()
        draft = project.draft()
        seen = stamps(draft.files)
        yield draft
        # A file that was saved while it was being read is read again.
        settled = all(stamp is None or not started <= stamp[0] <= time.time_ns() for stamp in seen)
        while settled and stamps(draft.files) == seen:
            time.sleep(_INTERVAL)
        while (now := stamps(draft.files)) != seen:  # an editor may save in several steps
            seen = now
            time.sleep(_INTERVAL)


def stamps(paths: Iterable[Path]) -> list[tuple[int, int, int] | None]:
    def stamp(path: Path) -> tuple[int, int, int] | None:
        try:
            status = os.stat(path)
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    return [stamp(path) for path in paths]
