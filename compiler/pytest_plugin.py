"""Collecting a grammar's tests as pytest's own.

A `.morph` file is collected if it is named on the command line, or is a `main.morph`, a
`test_*.morph` or a `*_test.morph`; a `.twol` file likewise, for its pair tests. The setting
`morphc_grammars` has a line for each other grammar: its sources, as for `morphc test`.
"""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .diagnostics import Diagnostic
    from .source import Span


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("morphc_grammars", "a line of sources for each grammar to test", "linelist")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "GrammarFile | None":
    root = parent.config.rootpath
    grammars = [shlex.split(line) for line in parent.config.getini("morphc_grammars")]
    for names in grammars:
        sources = [path for name in names for path in sorted(root.glob(name)) or [root / name]]
        if file_path in sources:
            first = file_path == sources[0]
            return (
                GrammarFile.from_parent(parent, path=file_path, sources=sources) if first else None
            )
    patterns = "main.morph", "test_*.morph", "*_test.morph", "test_*.twol", "test_*.twolc"
    named = file_path.suffix in (".morph", ".twol", ".twolc") and parent.session.isinitpath(
        file_path
    )
    if named or any(map(file_path.match, patterns)):
        return GrammarFile.from_parent(parent, path=file_path, sources=[file_path])
    return None


class GrammarFile(pytest.File):
    def __init__(self, *, sources: list[Path], **settings: Any) -> None:
        super().__init__(**settings)
        self._sources = sources

    def collect(self) -> Iterator["GrammarTest"]:
        """The first item fails on the errors that a build would report."""
        from .diagnostics import CompileError
        from .workbench import Project

        draft = Project(self._sources).draft()
        errors = [each for each in draft.diagnostics if each.severity == "error"]
        yield GrammarTest.from_parent(self, name="compiles", span=None, failures=errors)
        try:
            outcomes = draft.outcomes
        except CompileError:
            return
        for span, failure in outcomes:
            name = f"{Path(span.source.name).name}:{span.line} {span.text[:60]}"
            yield GrammarTest.from_parent(
                self, name=name, span=span, failures=[failure] * bool(failure)
            )


class GrammarTest(pytest.Item):
    def __init__(
        self, *, span: "Span | None", failures: "list[Diagnostic]", **settings: Any
    ) -> None:
        super().__init__(**settings)
        self._span, self._failures = span, failures

    def runtest(self) -> None:
        if self._failures:
            pytest.fail("\n\n".join(map(str, self._failures)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        span = self._span
        return (
            (Path(span.source.name), span.line - 1, self.name)
            if span
            else (self.path, 0, self.name)
        )
