"""Gathering the lines of a lexd file under their headers. A mistake costs only its own line."""

import re
from dataclasses import dataclass, field

from ...diagnostics import Fault, Report, did_you_mean
from ...source import Source, Span
from .script import START, Block, Row, Script, Table, TooLarge
from .slips import Slips, check_characters
from .syntax import Header, LineReader

MAX_ERRORS = 100
"""Past it, the file is hardly lexd, and the rest is not read."""

_LINE = re.compile(
    r"(?:(PATTERNS(?= *$)|(?:PATTERN|LEXICON|ALIAS)(?= ))|[^ \n])(?:.*[^ \n])?", re.M
)


def read_script(source: Source, text: str, report: Report, slips: Slips) -> Script:
    script, errors = Script(source), report.errors
    lines = LineReader(script, text, slips)
    reader = _BlockReader(script, lines, report)
    check_characters(source, lines.mask, slips)
    for match in _LINE.finditer(lines.mask):
        try:
            if match[1]:
                reader.open(match[1], *match.span())
            else:
                reader.add(*match.span())
        except Fault as fault:
            report.add(fault.diagnostic)
            script.unread.add(reader.name)
            if isinstance(fault, TooLarge) or report.errors - errors >= MAX_ERRORS:
                script.patterns.clear()
                break
    reader.close()
    return script


@dataclass
class _BlockReader:
    """`name` is that of the open block. After a faulty header, its lines are skipped."""

    script: Script
    lines: LineReader
    report: Report
    name: str = ""
    skipping: bool = False
    lexicon: Header | None = None
    rows: list[Row] = field(default_factory=list)

    def add(self, start: int, end: int) -> None:
        if self.lexicon:
            self.rows.append(self.lines.row(start, end, self.lexicon))
        elif self.skipping:
            return
        elif self.name:
            self.script.patterns[self.name].lines.append(self.lines.line(start, end))
        else:
            self.skipping = True
            label = "put `PATTERNS`, `PATTERN Name` or `LEXICON Name` above it"
            raise Fault("this line is in no block", Span(self.script.source, start, end), label)

    def open(self, keyword: str, start: int, end: int) -> None:
        self.close()
        script, span = self.script, Span(self.script.source, start, end)
        words = re.findall(r"[^\s(\[]+", span.text)
        self.name, self.skipping = "".join(words[1:2]), True
        if keyword == "PATTERNS":
            self.name = START
            script.patterns.setdefault(START, Block(span, []))
        elif keyword == "ALIAS":
            self.name = words[-1]
            self._alias(*self.lines.alias(start, end))
            self.name = ""
        else:
            header = self.lines.header(start, end)
            self.name = header.name
            other = script.patterns.get(self.name)
            if self.name in script.tables if keyword == "PATTERN" else other and other.lines:
                message = f"`{self.name}` names both a lexicon and a pattern"
                raise Fault(message, header.span, "rename one of them")
            if keyword == "PATTERN":
                script.patterns.setdefault(self.name, Block(header.span, []))
            else:
                self._open_lexicon(header)
        self.skipping = False

    def _open_lexicon(self, header: Header) -> None:
        table = self.script.tables.setdefault(header.name, Table(header.span, header.width, []))
        if table.width != header.width:
            raise Fault(
                f"`{header.name}` has another number of columns on line {table.span.line}",
                header.span,
                f"write `{header.name}({table.width})`, or choose another name",
            )
        self.lexicon = header

    def _alias(self, original: Span, alias: Span) -> None:
        tables = self.script.tables
        if original.text not in tables:
            label = did_you_mean(original.text, tables, "an ALIAS comes after its LEXICON")
            raise Fault(f"no lexicon above is named `{original.text}`", original, label)
        table = tables[original.text]
        tables[alias.text] = Table(alias, table.width, list(table.rows), original.text)

    def close(self) -> None:
        if self.lexicon:
            if not self.rows and self.name not in self.script.unread:
                label = "give it an entry, or remove it; a lone `:` is the empty entry"
                self.report.error(f"lexicon `{self.name}` is empty", self.lexicon.span, label)
                self.script.unread.add(self.name)
            # A later block goes first. It shows in `A:B`, which pairs entries by their places.
            self.script.tables[self.name].rows[:0] = self.rows
        self.lexicon, self.rows = None, []
