"""The files of one grammar: which of them the page may read, edit and save."""

import gzip
import hashlib
import os
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fstlib import MorphError, text
from fstlib.atomic import replacing
from fstlib.errors import InputError, LimitError
from fstlib.morphology import SHIPPED

from ..diagnostics import CompileError
from ..reading.files import MAIN, names_a_format, shipped_source
from ..workbench import Project
from .spelling import respelt

MAX_EDITED_BYTES = 16 << 20
"""Of a file that the page opens."""

_FIRST_EXAMPLE = "english.morph"
_SAVING = threading.Lock()


class ChangedOnDisk(MorphError):
    """A file is no longer what the page loaded."""


@dataclass(frozen=True)
class Folder:
    """Files are named relative to `root`. `included` are those that the sources had at the start.

    `settings` are keywords for a `Project`.
    """

    root: Path
    sources: tuple[str, ...]
    settings: dict[str, Any]
    included: frozenset[Path] = frozenset()
    writable: bool = False

    @classmethod
    def of(cls, sources: Sequence[str | os.PathLike[str]], **settings: Any) -> "Folder":
        """The folder of the first source. A shipped grammar that is given by name is not saved."""
        draft = Project(sources, **settings).draft()
        shipped = [s in SHIPPED and not Path(s, MAIN).exists() for s in sources]
        paths = [
            shipped_source(str(s)) if named else Path(s, MAIN) if os.path.isdir(s) else Path(s)
            for s, named in zip(sources, shipped, strict=True)
        ]
        if not all(map(os.path.isfile, paths)):
            raise CompileError(draft.report.diagnostics)
        paths = [path.parent.resolve() / path.name for path in paths]
        root = paths[0].parent
        names = tuple(os.path.join(".", os.path.relpath(path, root)) for path in paths)
        included = frozenset(filter(os.path.isfile, draft.files))
        return cls(root, names, settings, included, not any(shipped))

    @property
    def title(self) -> str:
        names = [os.path.basename(source) for source in self.sources]
        return self.root.name if names == [MAIN] else " + ".join(names)

    def may_read(self, real: Path) -> bool:
        listed = real in self.included or _shipped_in(real) is not None
        return self.root in real.parents or (listed and os.path.isfile(real))

    def may_edit(self, real: Path) -> bool:
        """Not the files of `include tr`, since their own includes are followed unchecked."""
        first = (self.root / self.sources[0]).resolve()
        return self.may_read(real) and _shipped_in(real) in (None, first)

    def name(self, path: str | Path) -> str:
        return Path(os.path.relpath(os.path.realpath(self.root / path), self.root)).as_posix()

    def path(self, name: str, editing: bool = False) -> Path:
        real = Path(os.path.realpath(self.root / name))
        if not self.may_read(real):
            raise InputError(f"{name} is outside the grammar's folder")
        if editing and not self.may_edit(real):
            raise InputError(f"{name} belongs to a shipped grammar, and cannot be edited here")
        return real

    def version(self, name: str) -> str | None:
        try:
            return _version(self._bytes(name))
        except (OSError, MorphError):
            return None

    def load(self, name: str) -> dict[str, Any]:
        real, data = self.path(name), self._bytes(name)
        version, zipped = _version(data), data.startswith(b"\x1f\x8b")
        if zipped:
            try:
                with gzip.open(real) as file:
                    data = _bounded(name, file.read(MAX_EDITED_BYTES + 1))
            except (EOFError, zlib.error) as error:
                raise InputError(f"cannot read {name}: {error}") from None
        content = text.decoder(self._encoding(real)).decode(data, final=True)
        return {
            "text": content.replace(text.UNDECODABLE, "\ufffd"),
            "version": version,
            "editable": self.may_edit(real),
            "savable": self._may_save(real) and not zipped,
        }

    def save(self, name: str, edited: str, version: str) -> str:
        """Give the new version. Raises `ChangedOnDisk` unless the file still has `version`."""
        real = self.path(name, editing=True)
        changed = ChangedOnDisk(f"{name} has changed on disk since the page loaded it")
        with _SAVING:
            if self.version(name) != version:
                raise changed
            if not self.load(name)["savable"]:
                raise InputError(f"{name} cannot be saved from here; download your text instead")
            data = respelt(edited, self._bytes(name), self._encoding(real))
            with replacing(real) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # the slow part comes before the last look
                if self.version(name) != version:
                    raise changed
        return _version(data)

    def _may_save(self, real: Path) -> bool:
        is_source = real in self.included or names_a_format(real.name)
        return self.writable and is_source and self.may_edit(real) and os.access(real, os.W_OK)

    def _encoding(self, real: Path) -> str:
        return str(self.settings.get("encoding", "utf-8")) if self.may_edit(real) else "utf-8"

    def _bytes(self, name: str) -> bytes:
        real = self.path(name)
        if not real.is_file():
            raise InputError(f"there is no file {name}")
        with real.open("rb") as file:
            return _bounded(name, file.read(MAX_EDITED_BYTES + 1))


def examples() -> list[Folder]:
    """The teaching grammars. A lexicon in another format goes with the rules of the same name."""
    root = shipped_source("examples").parent.resolve()
    firsts = [path for path in root.iterdir() if path.suffix in (".morph", ".lexc", ".lexd")]
    firsts.sort(key=lambda path: (path.name != _FIRST_EXAMPLE, path.name))
    groups = (
        [path, *root.glob(f"{path.stem}.twol")] if path.suffix != ".morph" else [path]
        for path in firsts
    )
    return [Folder(root, tuple(path.name for path in group), {}) for group in groups]


def _shipped_in(real: Path) -> Path | None:
    """The main file of the shipped grammar that has this file."""
    for name in SHIPPED:
        main = shipped_source(name)
        if {main.parent, main.parents[2] / "lexicons" / name} & {*real.parents}:
            return main
    return None


def _bounded(name: str, data: bytes) -> bytes:
    if len(data) > MAX_EDITED_BYTES:
        raise LimitError(f"{name} is larger than MAX_EDITED_BYTES, {MAX_EDITED_BYTES:,} bytes")
    return data


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
