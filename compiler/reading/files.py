"""Finding, decoding and including source files."""

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from fstlib import text
from fstlib.container import MAGIC
from fstlib.morphology import SHIPPED

from ..diagnostics import Fault, Report, did_you_mean
from ..limits import MAX_NESTING, MAX_SOURCE_BYTES
from ..model import Grammar, Name
from ..source import Source, Span
from .blocks import BlockReader

MAIN = "main.morph"


def shipped_source(name: str) -> Path:
    """The main file of a shipped grammar: inside an installed package, or beside a checkout's."""
    package = Path(__file__).resolve().parents[1]
    root = package if (package / "grammars").is_dir() else package.parent
    return root / "grammars" / name / MAIN


def read_grammar(
    sources: Iterable[str | os.PathLike[str] | Source], report: Report, encoding: str = "utf-8"
) -> tuple[Grammar, set[Path]]:
    """One grammar from files, folders or texts, and the files that were read for it."""
    reader = _FileReader(report, encoding)
    for source in sources:
        try:
            if isinstance(source, Source):
                reader.blocks.read(source)
            else:
                shipped = source in SHIPPED and not Path(source, MAIN).exists()
                reader.read(shipped_source(str(source)) if shipped else Path(source), None, False)
        except Fault as fault:
            report.add(fault.diagnostic)
            reader.blocks.grammar.unread.add("include")
    return reader.blocks.finish(), reader.seen


class _FileReader:
    def __init__(self, report: Report, encoding: str) -> None:
        self.blocks = BlockReader(report, self._include)
        self.seen: set[Path] = set()
        self._open: dict[Path, str] = {}
        self._encoding = encoding

    def _include(self, name: Name) -> None:
        source = name.span.source
        if name.span.text in SHIPPED:
            self.read(shipped_source(name.name), name.span, True)
        else:
            self.read(Path(source.name).parent / name.name, name.span, source.shipped)

    def read(self, path: Path, place: Span | None, shipped: bool) -> None:
        try:
            path = path / MAIN if path.is_dir() else path
            identity = Path(os.path.realpath(path))
            with path.open("rb") as file:
                data = file.read(MAX_SOURCE_BYTES + 1)
        except (OSError, ValueError) as error:
            siblings = (sibling.name for sibling in Path(os.path.dirname(path)).glob("*.morph"))
            hint = did_you_mean(path.name, siblings) if isinstance(error, FileNotFoundError) else ""
            cause = getattr(error, "strerror", error)
            raise Fault(f"cannot read {path}: {cause}", place, hint) from None
        name = (
            os.path.normpath(path)
            if os.path.realpath(os.path.normpath(path)) == str(identity)
            else str(path)
        )
        if identity in self._open:
            cycle = [*self._open.values(), name][list(self._open).index(identity) :]
            raise Fault("these files include each other", place, " -> ".join(cycle))
        if len(self._open) > MAX_NESTING:
            raise Fault(f"includes are nested deeper than MAX_NESTING, {MAX_NESTING} levels", place)
        if identity not in self.seen:
            self.seen.add(identity)
            source = _decoded(data, name, "utf-8" if shipped else self._encoding, shipped, place)
            self._open[identity] = name
            self.blocks.read(source)
            del self._open[identity]


def _decoded(data: bytes, name: str, encoding: str, shipped: bool, place: Span | None) -> Source:
    if len(data) > MAX_SOURCE_BYTES:
        raise Fault(f"{name} is larger than MAX_SOURCE_BYTES, {MAX_SOURCE_BYTES:,} bytes", place)
    if data.startswith(MAGIC):
        raise Fault(f"{name} is a compiled grammar; give its source, a .morph file", place)
    content = unicodedata.normalize("NFC", text.decoder(encoding).decode(data, final=True))
    source = Source(name, content.replace(text.UNDECODABLE, "\ufffd"), shipped)
    bad = content.find(text.UNDECODABLE)
    if (bad := content.find("\0") if bad < 0 else bad) >= 0:
        raise Fault(text.undecodable(encoding), Span(source, bad, bad + 1))
    return source
