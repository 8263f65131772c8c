"""Putting sources in HFST's formats in their places in one grammar.

They apply in the order in which they are given, from the analysis to the surface. An expression
before the lexicon is a filter. Without a lexicon, the first transducer or expression is one.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from ... import model
from ...diagnostics import Diagnostic, Fault, Report, did_you_mean
from ...model import ROOT, Entry, Grammar, Lexicon, Name, Pattern, RuleFile
from ...source import Source, Span
from ..options import Options
from .expressions import Expressions
from .lexc import LexcReader
from .scripts import Script

Opener = Callable[[Path, Span], AbstractContextManager[Source | bytes]]
_CODE = {"lexc": re.compile(r'(?:%.|"[^"]*"|[^!])*+'), "lexd": re.compile(r"(?:\\.|[^#])*+")}


class ForeignReader:
    def __init__(self, grammar: Grammar, report: Report, options: Options, opened: Opener) -> None:
        self._grammar, self._report, self._options = grammar, report, options
        self._opened = opened
        self._lexc: LexcReader | None = None
        self._script: Script | None = None
        self._expressions: list[Expressions] = []
        self._steps: list[RuleFile | Pattern] = []
        self._lexicon_at: int | None = None
        self._lexicons: dict[str, Lexicon] = {}
        self._marked: set[str] = set()

    def read(self, kind: str, source: Source | bytes, name: str) -> None:
        if isinstance(source, bytes) or kind == "att":
            self._steps.append(self._transducer(source, name))
        elif kind == "twolc":
            from .twolc import read_twolc

            self._steps.append(file := read_twolc(source, self._report))
            file.resolves = self._options.resolve
        elif kind == "xfst":
            self._steps.append(self._run(source))
        else:
            self._lexicon(kind, source)

    def _lexicon(self, kind: str, source: Source) -> None:
        if self._lexicon_at is None:
            self._lexicon_at = len(self._steps)
        elif kind == "lexd" or not self._lexc:
            raise Fault(
                f"{source.name} is a second lexicon; only lexc may have several files", None
            )
        if kind == "lexd":
            from ..lexd import read_lexd

            own = Grammar()
            read_lexd(source, self._kept(source, kind), own, self._report)
            self._lexicons = own.lexicons
        else:
            self._lexc = self._lexc or self._new_lexc()
            self._lexc.read(source, self._kept(source, kind))

    def _new_lexc(self) -> LexcReader:
        self._expressions.append(Expressions(self._file))
        return LexcReader(self._report, self._expressions[-1])

    def _kept(self, source: Source, kind: str) -> str:
        """The text, with spaces for each line whose comment has a marker that is left out."""
        text = source.text
        for marker in filter(None, self._options.without):
            lines = text.split("\n") if marker in text else []
            for number, line in enumerate(lines):
                if marker in line and marker in _CODE[kind].sub("", line, count=1):
                    lines[number] = " " * len(line)
                    self._marked.add(marker)
            text = "\n".join(lines) or text
        return text

    def _run(self, source: Source) -> Pattern:
        outer, self._script = self._script, Script(self._file, self._report)
        self._expressions.append(self._script.expressions)
        try:
            self._script.run(source)
            return self._script.result(source)
        finally:
            self._script = outer

    def _transducer(self, source: Source | bytes, name: str) -> model.Transducer:
        from .compiled import read_att, read_binary

        return read_binary(source, name) if isinstance(source, bytes) else read_att(source)

    def _file(self, kind: str, name: Name) -> Pattern:
        """What an expression or a script reads from another file."""
        path, span = Path(name.span.source.name).parent / name.name, name.span
        with self._opened(path, span) as source:
            if isinstance(source, bytes) or kind in ("att", "bin"):
                return self._transducer(source, str(path))
            if kind == "lexc":
                reader = self._new_lexc()
                reader.read(source, self._kept(source, kind))
                return model.Lexicons(reader.finish(), span)
            if kind == "re":
                return self._run(source)
            if kind == "source" and self._script:
                self._script.run(source)
                return model.Sequence((), span)
            rows = [tuple(s.split() if kind == "stxt" else s) for s in source.text.split("\n") if s]
            words = Lexicon(Name(ROOT, span), None, [Entry(row, row, span) for row in rows])
            return model.Lexicons({ROOT: words}, span)

    def finish(self) -> None:
        grammar, steps = self._grammar, self._steps
        grammar.foreign, grammar.boundaries = True, self._options.boundaries
        self._report.summarised(self._undefined(), "undefined name")
        for marker in self._options.without:
            if marker not in self._marked and not self._report.errors:
                self._report.warning(f"no comment has `{marker}`, so nothing is left out", None)
        grammar.lexicons = self._lexc.finish() if self._lexc else self._lexicons
        if self._lexicon_at is not None:
            before = steps[: self._lexicon_at]
            grammar.filters = [step for step in before if not isinstance(step, RuleFile)]
            grammar.layers = [step for step in before if isinstance(step, RuleFile)]
            grammar.layers += steps[self._lexicon_at :]
            if not grammar.lexicons and not self._report.errors:
                raise Fault("this grammar has no lexicon with an entry", None)
        elif steps and not isinstance(first := steps[0], RuleFile):
            entry = Entry((), (), first.span, pattern=self._generating(first))
            grammar.lexicons = {ROOT: Lexicon(Name(ROOT, first.span), None, [entry])}
            grammar.layers = steps[1:]
        else:
            grammar.layers = steps

    def _generating(self, first: Pattern) -> Pattern:
        """The lexicon with its analyses as input. Rules after a transducer show that they are."""
        direction = self._options.direction
        if not direction and isinstance(first, model.Transducer) and len(self._steps) == 1:
            from .compiled import reads_words

            if (words := reads_words(first)) is None:
                raise Fault(
                    f"both sides of {first.span.source.name} have tags; say what it does with "
                    "`--direction analyze` or `--direction generate`",
                    None,
                )
            direction = "analyze" if words else "generate"
        return model.Operation("inverse", (first,), first.span) if direction == "analyze" else first

    def _undefined(self) -> Iterator[Diagnostic]:
        for each in self._expressions:
            for name, span in each.undefined.items():
                hint = did_you_mean(name, each.definitions, f'if that is meant, write "{name}"')
                message = f"`{name}` is not defined, so it is one symbol"
                yield Diagnostic("warning", message, span, hint)
