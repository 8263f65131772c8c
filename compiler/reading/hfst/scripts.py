"""Reading an xfst or foma script, or a file that is one regular expression."""

import re
from typing import Any

from lark import Token

from ... import model
from ...diagnostics import Fault, Report
from ...model import Name, Operation, Pattern
from ...source import Source, Span
from .expressions import Expressions, Files, tree_of
from .symbols import unescaped

_IS_SCRIPT = re.compile(
    r"(?:\s++|[!#].*+)*+(def|define|regex|read|load|echo|source|set|clear)[ \t\n]+[^|&.:*+;<>(-]"
)
# These change no pair of strings. Flags are obeyed at lookup, whether eliminated or not.
_IDLE = (
    *("echo", "print", "set", "show", "test", "write", "apply", "up", "down", "name", "undefine"),
    *("minimize", "minimise", "determinize", "determinise", "cleanup", "compact", "prune", "sort"),
    *("eliminate", "epsilon-remove", "view", "size", "sigma", "words", "pairs"),
)
_ON_TOP = {"invert": "inverse", "reverse": "reverse", "upper-side": "upper", "lower-side": "lower"}
_ON_ALL = {"compose": "composition", "intersect": "intersection", "crossproduct": "cross"}


class Script:
    """Runs commands on a stack of patterns. `files` also reads `lexc`, `att` and `source`."""

    def __init__(self, files: Files, report: Report) -> None:
        self.expressions = Expressions(files)
        self._files, self._report = files, report
        self._stack: list[Pattern] = []
        self._saved: Pattern | None = None

    def result(self, source: Source) -> Pattern:
        """What was saved last, or else what is on top of the stack."""
        if not (result := self._saved or (self._stack and self._stack[-1])):
            label = "end it with `regex ... ;`"
            raise Fault("this script leaves no transducer on the stack", Span(source, 0, 1), label)
        return result

    def run(self, source: Source) -> None:
        whole = Span(source, 0, len(source.text))
        if not _IS_SCRIPT.match(source.text):
            self._stack.append(self.expressions.read(whole))
            return
        for command in tree_of(whole, "script").children:
            if not isinstance(command, Token):
                self._statement(command.data, command.children, whole)
                continue
            words = re.split(r"\s[!#]", command)[0].rstrip("; \t").split()
            if words[:1] in (["quit"], ["exit"], ["bye"]):
                return
            if words and words[0] not in _IDLE:
                self._command(words, Span(source, command.start_pos or 0, command.end_pos or 0))

    def _statement(self, kind: str, parts: list[Any], whole: Span) -> None:
        if kind == "function":
            self.expressions.functions[parts[0][:-1]] = [*map(str, parts[1:-1])], parts[-1], whole
        elif kind == "define":
            pattern = self.expressions.pattern(parts[1], whole)
            self.expressions.define(unescaped(str(parts[0])), pattern)
        else:
            self._stack.append(self.expressions.pattern(parts[0], whole))

    def _command(self, words: list[str], span: Span) -> None:
        stack = self._stack
        match [word for word in words if word not in ("net", "stack", "<", ">")]:
            case ["def" | "define", name]:
                self.expressions.define(name, self._pop(span))
            case ["read", "lexc" | "att" as kind, name]:
                stack.append(self._files(kind, Name(name.lstrip("<"), span)))
            case ["load", name]:
                stack.append(self._files("bin", Name(name, span)))
            case ["source", name]:
                self._files("source", Name(name, span))
            case ["push", name] | ["push", "defined", name]:
                stack.append(self._defined(name, span))
            case ["save", *_]:
                self._saved = self._pop(span)
                stack.append(self._saved)
            case ["pop"]:
                self._pop(span)
            case ["clear"]:
                stack.clear()
            case ["turn"]:
                stack.reverse()
            case [command] if command in _ON_TOP:
                stack.append(Operation(_ON_TOP[command], (self._pop(span),), span))
            case [command] if command in _ON_ALL:
                stack[:] = [Operation(_ON_ALL[command], self._all(span), span)]
            case ["union" | "concatenate" as command]:
                joined = model.Choice if command == "union" else model.Sequence
                stack[:] = [joined(self._all(span), span)]
            case ["substitute", "defined" | "symbol" as kind, *names, "for", old]:
                new = [
                    self._defined(n, span) if kind == "defined" else _text(n, span) for n in names
                ]
                items = self._pop(span), _text(old, span), model.Choice(tuple(new), span)
                stack.append(Operation("substitution", items, span))
            case _:
                label = "docs/hfst.md lists the commands that morphc reads"
                raise Fault(f"the command `{' '.join(words)[:40]}` is not understood", span, label)

    def _pop(self, span: Span) -> Pattern:
        if not self._stack:
            raise Fault("the stack is empty here", span)
        return self._stack.pop()

    def _all(self, span: Span) -> tuple[Pattern, ...]:
        return self._pop(span), *reversed(self._stack)

    def _defined(self, name: str, span: Span) -> Pattern:
        if name not in self.expressions.definitions:
            raise Fault(f"nothing is defined as `{name}`", span)
        return self.expressions.definitions[name]


def _text(word: str, span: Span) -> Pattern:
    symbols = () if word == "0" else (unescaped(word.strip('"') or word),)
    return model.Text(symbols, symbols, span)
