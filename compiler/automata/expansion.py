"""The first pass over a grammar: every pattern written out, and so every symbol known."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from .. import model
from ..diagnostics import Fault, Report
from ..model import Entry, Environment, Grammar, Pattern, Rewrite, Rule
from ..source import Span
from .patterns import Expanded, Expander, Surroundings, UnreadName, leaves, undefined


class Instance(NamedTuple):
    """A rule for one choice of its variables. A rewrite rule has a replacement too."""

    centre: Expanded
    surroundings: Surroundings
    replacement: Expanded | None = None


@dataclass
class Expansion:
    """What could be written out. `spoilt` says that a rule or a declared pair is missing."""

    defaults: list[Expanded] = field(default_factory=list)
    free: list[Expanded] = field(default_factory=list)
    centres: dict[Rule, list[Expanded]] = field(default_factory=dict)
    rules: dict[Rule, list[Instance]] = field(default_factory=dict)
    rewrites: dict[Rewrite, list[Instance]] = field(default_factory=dict)
    entries: dict[Span, Expanded] = field(default_factory=dict)
    forbidden: dict[Span, Expanded] = field(default_factory=dict)
    spoilt: bool = False

    def rule_symbols(self) -> Iterator[str]:
        instances = [
            each for group in (*self.rules.values(), *self.rewrites.values()) for each in group
        ]
        return _symbols(
            [
                *self.defaults,
                *self.free,
                *chain(*self.centres.values()),
                *(part for each in instances for part in (each.centre, each.replacement) if part),
                *(part for each in instances for part in each.surroundings.parts()),
            ]
        )

    def entry_symbols(self) -> Iterator[str]:
        return _symbols(list(self.entries.values()))


def _symbols(patterns: list[Expanded]) -> Iterator[str]:
    return (side for pattern in patterns for leaf in leaves(pattern) for side in leaf[:2] if side)


def expand(grammar: Grammar, entries: list[Entry], report: Report) -> Expansion:
    expander, result = Expander(grammar), Expansion()
    result.spoilt = bool({"rule", "rewrite", "default", "free", "include"} & grammar.unread)

    @contextmanager
    def statement(
        patterns: list[Pattern], variables: list[str], needed: bool = False
    ) -> Iterator[None]:
        """Report the fault that ends a statement, and any further undefined names in it."""
        try:
            yield
        except (Fault, UnreadName) as fault:
            if isinstance(fault, Fault):
                report.add(fault.diagnostic)
            result.spoilt |= needed
            _check_names(grammar, patterns, variables, report)

    for definition in grammar.definitions.values():
        _check_names(grammar, [definition.pattern], [], report)
    for declared, lines in (result.defaults, grammar.defaults), (result.free, grammar.free):
        for line in lines:
            with statement([line], [], needed=True):
                declared += expander.items(line)
    for rule in grammar.rules:
        with statement(*_contents(rule.environment, rule.centre)):
            choices = list(expander.bindings(rule.environment))
            result.centres[rule] = [expander.expand(rule.centre, each) for each in choices]
            result.rules[rule] = [
                Instance(centre, expander.surroundings(rule.environment, each))
                for centre, each in zip(result.centres[rule], choices, strict=True)
            ]
        result.spoilt |= rule not in result.centres
    for rewrite in grammar.rewrites:
        with statement(
            *_contents(rewrite.environment, rewrite.target, rewrite.replacement), needed=True
        ):
            result.rewrites[rewrite] = [
                Instance(
                    expander.expand(rewrite.target, each),
                    expander.surroundings(rewrite.environment, each),
                    expander.expand(rewrite.replacement, each),
                )
                for each in expander.bindings(rewrite.environment)
            ]
    for entry in entries:
        if entry.pattern:
            with statement([entry.pattern], []):
                result.entries[entry.span] = expander.expand(entry.pattern)
    for pattern in grammar.forbidden:
        with statement([pattern], [], needed=True):
            result.forbidden[pattern.span] = expander.expand(pattern, tags=True)
    return result


def _contents(environment: Environment, *others: Pattern) -> tuple[list[Pattern], list[str]]:
    names = [variable.name.name for variable in chain(*environment.variables)]
    return [*others, *environment.patterns()], names


def _check_names(
    grammar: Grammar, patterns: list[Pattern], variables: list[str], report: Report
) -> None:
    known = [*grammar.definitions, *variables]
    for part in chain(*map(model.parts, patterns)):
        if (
            isinstance(part, model.Name)
            and part.name not in known
            and not {part.name, "include"} & grammar.unread
        ):
            report.add(undefined(part, known).diagnostic)
