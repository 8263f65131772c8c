"""Putting sources in HFST's formats in their places in one grammar.

They apply in the order in which they are given, from the analysis to the surface. An expression
before the lexicon is a filter. Without a lexicon, the first transducer or expression is one.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from ... import model
from ...diagnostics import Diagnostic, Fault, Report, did_you_mean
from ...memory import Memory
from ...model import ROOT, Entry, Grammar, Lexicon, Name, Pattern, RuleFile
from ...source import Source, Span
from ..options import Options
from .expressions import Expressions
from .lexc import LexcReader
from .scripts import Script

Opener = Callable[[Path, Span], AbstractContextManager[Source | bytes]]
_READS = re.compile(r'@(bin|txt|stxt|re)?"[^"@\s]+"')
_CODE = {"lexc": re.compile(r'(?:%.|"[^"]*"|[^!])*+'), "lexd": re.compile(r"(?:\\.|[^#])*+")}


class ForeignReader:
    def __init__(
        self, grammar: Grammar, report: Report, options: Options, opened: Opener, memory: Memory
    ) -> None:
        self._grammar, self._report, self._options = grammar, report, options
        self._opened, self._memory = opened, memory
        self._script: Script | None = None
        self._expressions: list[Expressions] = []
        self._steps: list[RuleFile | Pattern] = []
        self._lexicon_at: int | None = None
        self._lexicons: list[tuple[str, Source, str]] = []  # format, file, and the text to read
        self._marked: set[str] = set()

    def read(self, kind: str, source: Source | bytes, name: str) -> None:
        if isinstance(source, bytes) or kind == "att":
            self._steps.append(self._transducer(source, name))
        elif kind == "twolc":
            from .twolc import read_twolc

            read = partial(read_twolc, source, self._report)
            self._steps.append(
                file := self._memory.recall(("twolc", source), None, read, self._report)
            )
            file.resolves = self._options.resolve
        elif kind == "xfst":
            self._steps.append(self._run(source))
        else:
            self._lexicon(kind, source)

    def _lexicon(self, kind: str, source: Source) -> None:
        if self._lexicon_at is None:
            self._lexicon_at = len(self._steps)
        elif "lexd" in (kind, self._lexicons[0][0]):
            raise Fault(
                f"{source.name} is a second lexicon; only lexc may have several files", None
            )
        self._lexicons.append((kind, source, self._kept(source, kind)))

    def _read_lexicons(self) -> dict[str, Lexicon]:
        reader = LexcReader(self._report, expressions := Expressions(self._file))
        for kind, source, text in self._lexicons:
            if kind == "lexd":
                from ..lexd import read_lexd

                read_lexd(source, text, own := Grammar(), self._report)
                return own.lexicons
            reader.read(source, text)
        self._report.summarised(_undefined([expressions]), "undefined name")
        return reader.finish()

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
        # An expression in an entry may read another file, which may have changed.
        inputs = (
            object() if any(_READS.search(text) for *_, text in self._lexicons) else self._lexicons
        )
        grammar.lexicons = self._memory.recall(
            "lexicons", inputs, self._read_lexicons, self._report
        )
        self._report.summarised(_undefined(self._expressions), "undefined name")
        for marker in self._options.without:
            if marker not in self._marked and not self._report.errors:
                self._report.warning(f"no comment has `{marker}`, so nothing is left out", None)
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


def _undefined(expressions: list[Expressions]) -> Iterator[Diagnostic]:
    for each in expressions:
        for name, span in each.undefined.items():
            hint = did_you_mean(name, each.definitions, f'if that is meant, write "{name}"')
            yield Diagnostic("warning", f"`{name}` is not defined, so it is one symbol", span, hint)
