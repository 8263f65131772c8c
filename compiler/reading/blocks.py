"""Grouping a file's lines into statements, and putting what they say into the grammar."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..diagnostics import Fault, Report
from ..memory import Memory
from ..model import (
    Definition,
    Entry,
    Environment,
    Grammar,
    Lexicon,
    Name,
    Operator,
    Pattern,
    Rewrite,
    Rule,
    Test,
    Use,
)
from ..source import Source, Span
from .forms import lexical_symbols, unquoted, weight_of
from .lines import Line, LineKind, parse, sides, zero_as_nothing

# A statement's first line, and all the lines below it that are indented, empty or comments.
BLOCK = re.compile(r"^([^\s#].*)((?:\n(?:[^\S\n].*|#.*|)$)*+)", re.MULTILINE)
_LINE = re.compile(r"^[^\S\n]++([^\s#].*)", re.MULTILINE)
# A fact goes on over lines that are indented further and have no `=` of their own.
_FACT = re.compile(r"^([^\S\n]++)([^\s#].*(?:\n\1[^\S\n](?!.*\s=\s).*)*)", re.MULTILINE)
_ONE_LINE = ("set", "pattern", "default", "free", "forbid", "test")

# Nearly all of a large lexicon is entries of this shape, which need no parser.
_FORM = r'(?![#:]|->)[^\s"]++'
_PLAIN_ENTRY = re.compile(
    rf"(?!weight |(?:analysis|guess)-only)({_FORM})(?: +: +(?!(?:analysis|guess)-only)({_FORM}))?"
    r"(?: +-> +([A-Z]\w*))?(?: +weight +(\d[\d.]*))? *"
)

_BARE_EDGE = re.compile(r"\s_(?:[ \t][^#\n]*)?(?<=\s)(#)[ \t;]*$", re.MULTILINE)


class BlockReader:
    """Reads files into one grammar. `include` is called with the name in each include statement."""

    def __init__(
        self, grammar: Grammar, report: Report, include: Callable[[Name], None], memory: Memory
    ) -> None:
        self.grammar = grammar
        self._report, self._include, self._memory = report, include, memory
        self._unplaced: list[tuple[Rewrite, int]] = []  # with the number of rules above each
        self._lexicon_headers: dict[tuple[str, Source], Name] = {}

    def read(self, source: Source) -> None:
        first = BLOCK.search(source.text)
        for stray in list(_lines(Span(source, 0, first.start() if first else len(source.text))))[
            :1
        ]:
            self._report.error("this line is indented, but no statement stands above it", stray)
            self.grammar.unread.add("include")
        for block in BLOCK.finditer(source.text):
            header, body = Span(source, *block.span(1)), Span(source, *block.span(2))
            words = header.text.split()
            try:
                self._statement(
                    header._replace(end=body.end) if words[0] in _ONE_LINE else header, body
                )
            except Fault as fault:
                self._report.add(fault.diagnostic)
                self.grammar.unread.update(word.partition("=")[0] for word in words[:2])

    def finish(self) -> None:
        for rewrite, rules_above in self._unplaced:
            rewrite.after = rules_above > 0
            if 0 < rules_above < len(self.grammar.rules):
                self._report.error(
                    "this rewrite rule stands between two-level rules, which all hold at once",
                    rewrite.span,
                    "add `before` or `after` to its `rewrite` line",
                )

    def _statement(self, header: Span, body: Span) -> None:
        line: Line = self._parse(header, "statement")
        match line.kind, line.parts:
            case "definition", [name, pattern]:
                self._define(name, pattern)
            case "default", [pattern]:
                self.grammar.defaults.append(pattern)
            case "free", [pattern]:
                self.grammar.free.append(pattern)
            case "forbid", [pattern]:
                self.grammar.forbidden.append(pattern)
            case "test", [check]:
                self._test(check, in_rule=False)
            case "include", [name]:
                for stray in list(_lines(body))[:1]:
                    self._report.error("nothing is indented below an include", stray)
                self._include(name)
            case "rule", [name]:
                self._rule(name, body)
            case "rewrite", [name, *words]:
                self._rewrite(name, {word.name for word in words}, body)
            case "lexicon", [name, continuation, (weight, uses)]:
                self._lexicon(_capitalised(name), continuation, weight, uses, body)
            case _:
                spans = (
                    Span(body.source, *m.span(2))
                    for m in _FACT.finditer(body.source.text, *body[1:])
                )
                self.grammar.facts += filter(
                    None, (self._try(s, "fact_line", "facts") for s in spans)
                )

    def _parsed(self, body: Span, kind: LineKind, statement: str) -> list[Any]:
        return [line for span in _lines(body) if (line := self._try(span, kind, statement))]

    def _parse(self, span: Span, kind: LineKind) -> Any:
        return self._memory.recall((kind, span), None, lambda: parse(span, kind))

    def _try(self, span: Span, kind: LineKind, statement: str) -> Any:
        try:
            return self._parse(span, kind)
        except Fault as fault:
            self._report.add(fault.diagnostic)
            self.grammar.unread.add("test" if span.text.startswith("test ") else statement)
            return None

    def _define(self, name: Name, pattern: Pattern) -> None:
        new = Definition(_capitalised(name), pattern)
        first = self.grammar.definitions.setdefault(name.name, new)
        if first is not new:
            related = [(first.name.span, "it is first defined here")]
            self._report.error(f"`{name.name}` is defined twice", name.span, related=related)

    def _test(self, check: Line, in_rule: bool) -> None:
        given, expected = check.parts
        if check.kind == "unknown":
            tests = [Test("unknown", tuple(word), (), check.span) for word in expected]
        elif check.kind == "analyses":
            tests = [Test("analyses", tuple(unquoted(given)), expected, check.span)]
        elif in_rule:
            tests = [Test("surfaces", lexical_symbols(given, check.span), expected, check.span)]
        else:
            tests = [Test("forms", tuple(unquoted(given)), expected, check.span)]
        if not check.span.source.shipped:
            self.grammar.tests += tests

    def _rule(self, name: Name, body: Span) -> None:
        self._check_edges(body)
        errors = self._report.errors
        lines = self._parsed(body, "rule_line", "rule")
        clauses = self._clauses(lines, "centre", check_order=errors == self._report.errors)
        if errors < self._report.errors:
            self.grammar.unread.add(name.name)
        if not clauses:
            if errors < self._report.errors:
                return
            raise Fault("this rule is empty", name.span, "indent `a:b <=> Left _ Right` below it")
        if len(clauses) > 1:
            raise Fault("a rule has one centre", clauses[1][0].span, 'start another `rule "name"`')
        [((_, (centre, operator, _), span), environment)] = clauses
        if not environment.contexts and errors == self._report.errors:
            raise Fault("this rule has no context", span, "a lone `_` means everywhere")
        rule = Rule(name.name, name.span, centre, Operator(operator.name), environment)
        for line in lines:
            if line.kind == "overrides":
                rule.overrides += line.parts
            rule.filters |= line.kind == "filters"
        self.grammar.rules.append(self._memory.recall(("rule", body), None, lambda: rule))

    def _check_edges(self, body: Span) -> None:
        for found in _BARE_EDGE.finditer(body.source.text, body.start, body.end):
            span = Span(body.source, *found.span(1))
            self._report.warning("this `#` starts a comment", span, "the edge of the word is `.#.`")

    def _rewrite(self, name: Name, words: set[str], body: Span) -> None:
        if {"before", "after"} <= words:
            raise Fault("a rewrite rule applies either before or after", name.span)
        self._check_edges(body)
        errors = self._report.errors
        lines = self._parsed(body, "rewrite_line", "rewrite")
        clauses = self._clauses(lines, "replacement", check_order=errors == self._report.errors)
        if not clauses and errors == self._report.errors:
            raise Fault("this block is empty", name.span, "indent `a -> b / Left _ Right` below it")
        for (_, (target, replacement, _), span), environment in clauses:
            both = zero_as_nothing(target), zero_as_nothing(replacement)
            rewrite = Rewrite(
                name.name, span, *both, environment, "optional" in words, "after" in words
            )
            self.grammar.rewrites.append(rewrite)
            if not words & {"before", "after"}:
                self._unplaced.append((rewrite, len(self.grammar.rules)))

    def _clauses(
        self, lines: list[Line], head: str, check_order: bool
    ) -> list[tuple[Line, Environment]]:
        """Each line of the kind `head`, with the environment that it and the next lines state."""
        clauses: list[tuple[Line, Environment]] = []
        environment = Environment()
        contexts = environment.contexts
        for line in lines:
            if line.kind == head:
                environment = Environment()
                contexts = environment.contexts
                clauses.append((line, environment))
            elif not clauses and check_order and line.kind not in ("test", "overrides", "filters"):
                raise Fault("the rule itself comes first", line.span, "its operator is missing")
            if line.kind == "exception":
                contexts = environment.exceptions
            if line.kind in (head, "further", "exception") and line.parts[-1]:
                contexts.append(line.parts[-1])
            elif line.kind == "skip":
                environment.skipped += line.parts
            elif line.kind == "where":
                environment.variables.append(
                    tuple(v._replace(name=_capitalised(v.name)) for v in line.parts)
                )
            elif line.kind == "test":
                self._test(line.parts[0], in_rule=True)
        return clauses

    def _lexicon(
        self,
        name: Name,
        continuation: Pattern | None,
        weight: float,
        uses: frozenset[Use],
        body: Span,
    ) -> None:
        lexicon = self.grammar.lexicons.setdefault(name.name, Lexicon(name, continuation))
        first = self._lexicon_headers.setdefault((name.name, body.source), name)
        if first is not name:
            self._report.warning(
                f"this file has lexicon `{name.name}` twice",
                name.span,
                "these entries are added to the first",
                [(first.span, "")],
            )
        shared = continuation or lexicon.continuation, weight, uses
        read = partial(self._entries, name, body, *shared)
        entries, tests = self._memory.recall(("entries", body), shared, read, self._report)
        lexicon.entries += entries
        for test in tests:
            self._test(test, in_rule=False)

    def _entries(
        self,
        name: Name,
        body: Span,
        continuation: Pattern | None,
        weight: float,
        uses: frozenset[Use],
    ) -> tuple[list[Entry], list[Line]]:
        """The entries of a lexicon's block, and its tests."""
        entries, tests = [], []
        for span in _lines(body):
            try:
                entry = _plain_entry(span) or self._try(span, "lexicon_line", name.name)
            except Fault as fault:
                self._report.add(fault.diagnostic)
                self.grammar.unread.add(name.name)
                continue
            if isinstance(entry, Entry):
                analysis, lexical, place, own, cost, restrictions, pattern = entry
                restrictions = restrictions | uses if restrictions else uses
                entries.append(
                    Entry(
                        analysis,
                        lexical,
                        place,
                        own or continuation,
                        cost + weight,
                        restrictions,
                        pattern,
                    )
                )
            elif entry:
                tests.append(entry.parts[0])
        return entries, tests


def _lines(body: Span) -> Iterator[Span]:
    for line in _LINE.finditer(body.source.text, body.start, body.end):
        yield Span(body.source, *line.span(1))


def _plain_entry(span: Span) -> Entry | None:
    plain = _PLAIN_ENTRY.fullmatch(span.source.text, span.start, span.end)
    if not plain:
        return None
    analysis, lexical, name, weight = plain.groups()
    continuation = Name(name, Span(span.source, *plain.span(3))) if name else None
    cost = weight_of(weight, span) if weight else 0.0
    return Entry(*sides(analysis, lexical or analysis, span), span, continuation, cost)


def _capitalised(name: Name) -> Name:
    if not name.name[0].isupper():
        raise Fault("a name starts with a capital", name.span, f"write `{name.name.capitalize()}`")
    return name
