"""Which grammar a file belongs to."""

import os
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

from fstlib.morphology import SHIPPED
from fstlib.text import decoder

from ..reading.files import MAIN, shipped_source
from ..reading.forms import unquoted
from ..workbench.watching import stamps
from .notations import morph
from .positions import real

MAX_FOLDERS = 5_000
"""Of a workspace, so many are searched."""

_PASSED_OVER = ("node_modules", "__pycache__", "site-packages")
_LEXICONS, _RULES = (".lexc", ".lexd"), (".twol", ".twolc")

Sources = tuple[Path, ...]


def source_path(name: str, folder: Path) -> Path:
    """The file that a source or an include names, from this folder."""
    path = folder / name
    if name in SHIPPED and not os.path.exists(path / MAIN):
        return shipped_source(name)
    return real(path / MAIN if os.path.isdir(path) else path)


class Membership:
    """`given` is a grammar that the user has named, and `roots` are the workspace's folders."""

    def __init__(self, given: Sources = (), roots: Iterable[Path] = ()) -> None:
        self.given, self.roots = given, list(roots)
        self._found: dict[Path, list[Path]] = {}
        self._includes: dict[Path, tuple[object, list[str]]] = {}

    def forget(self) -> None:
        """Files may have come or gone."""
        self._found.clear()

    def owners_to_be(self) -> set[Path]:
        """The main files seen so far. An edit to one may bring another file into its grammar."""
        return {path for path in list(self._includes) if path.name == MAIN}

    def sources(self, path: Path, texts: Mapping[Path, str]) -> Sources:
        """Of the grammar that has this file. `texts` are the files that are open."""
        if path in self._reached(self.given, texts):
            return self.given
        if path.suffix.lower() != ".morph":
            return _siblings(path, texts)
        opened = (each for each in texts if each.suffix == ".morph")
        candidates = {path, *opened, *self._candidates(path)}
        reach = {each: self._reached([each], texts) for each in candidates}
        owners = [each for each in candidates if path in reach[each]]
        owners = [each for each in owners if each.name == MAIN] or owners

        def rank(owner: Path) -> tuple[int, int, Path]:
            """One that no other includes, and then the nearest."""
            shared = len(os.path.commonprefix([owner.parent.parts, path.parent.parts]))
            return sum(owner in reach[other] for other in owners), -shared, owner

        return (min(owners, key=rank),)

    def _candidates(self, path: Path) -> Iterable[Path]:
        roots = [*self.roots]
        roots += islice((up for up in path.parents if os.path.exists(up / ".git")), 1)
        for root in roots:
            if root not in self._found:
                self._found[root] = _search(root)
            yield from self._found[root]
        yield from map(real, path.parent.glob("*.morph"))
        yield from mains_above(path)

    def _reached(self, sources: Iterable[Path], texts: Mapping[Path, str]) -> set[Path]:
        """A grammar that says `include tr` does not own the shipped files."""
        found = list(sources)
        for path in found:
            names = (name for name in self._included(path, texts) if name not in SHIPPED)
            included = {source_path(unquoted(name), path.parent) for name in names}
            found += included.difference(found)
        return set(found)

    def _included(self, path: Path, texts: Mapping[Path, str]) -> list[str]:
        stamp = texts[path] if path in texts else stamps([path])
        if path not in self._includes or self._includes[path][0] != stamp:
            text = texts[path] if path in texts else text_on_disk(path)
            self._includes[path] = stamp, morph.includes(text.removeprefix("\ufeff"))
        return self._includes[path][1]


def mains_above(path: Path) -> list[Path]:
    return [real(up / MAIN) for up in path.parents if os.path.isfile(up / MAIN)]


def text_on_disk(path: Path, encoding: str = "utf-8") -> str:
    """As an editor would show it. Empty if it cannot be read."""
    try:
        return decoder(encoding).decode(path.read_bytes(), final=True) if path.is_file() else ""
    except OSError:
        return ""


def _search(root: Path) -> list[Path]:
    found = []
    for folder, folders, files in islice(os.walk(root), MAX_FOLDERS):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _PASSED_OVER)
        found += [real(Path(folder, name)) for name in files if name.endswith(".morph")]
    return found


def _siblings(path: Path, texts: Mapping[Path, str]) -> Sources:
    """A lexicon and its rules."""
    found: list[Path] = []
    for endings in _LEXICONS, _RULES:
        named = [path] if path.suffix.lower() in endings else map(path.with_suffix, endings)
        found += [real(each) for each in named if each in texts or os.path.isfile(each)][:1]
    return tuple(found)
