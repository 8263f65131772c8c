"""The graph of which lexicon continues in which: its faults, and what it does not reach."""

from collections.abc import Iterable, Iterator

from .. import model
from ..diagnostics import Fault, Report, did_you_mean
from ..model import KEYS, ROOT, Grammar, Name, Pattern

Shape = str | tuple[str, tuple["Shape", ...]]
"""A continuation without its places, so that equal ones are equal."""

END: Shape = "sequence", ()


def shape(pattern: Pattern | None) -> Shape:
    match pattern:
        case Name(name):
            return name
        case None:
            return END
        case model.Sequence(items):
            return "sequence", tuple(map(shape, items))
        case model.Choice(items):
            return "choice", tuple(map(shape, items))
        case model.Repetition(item):
            return "repetition", (shape(item),)
    return "choice", ()  # `check` reports it


def _steps(pattern: Pattern, last: bool = True) -> Iterator[tuple[Name | Fault, bool]]:
    """Each lexicon that a continuation names, and whether nothing can follow it there."""
    match pattern:
        case Name():
            yield pattern, last
        case model.Sequence(items):
            for number, item in enumerate(items, 1):
                yield from _steps(item, last and number == len(items))
        case model.Choice(items):
            for item in items:
                yield from _steps(item, last)
        case model.Repetition(item):
            yield from _steps(item, False)
        case _:
            label = "a continuation has names of lexicons, which start with a capital"
            yield Fault(f"`{pattern.span.text}` is not understood here", pattern.span, label), last


def check(grammar: Grammar, report: Report) -> bool:
    """Report what is wrong with the continuations. Returns whether the words can be built."""
    lexicons = grammar.lexicons
    steps: dict[str, list[tuple[Name, bool]]] = {name: [] for name in lexicons}
    for name, lexicon in lexicons.items():
        patterns = {
            id(p): p
            for p in (lexicon.continuation, *(e.continuation for e in lexicon.entries))
            if p
        }
        seen = set()
        for pattern in patterns.values():
            for step, last in _steps(pattern):
                if isinstance(step, Fault):
                    report.add(step.diagnostic)
                elif step.name not in lexicons:
                    if not {step.name, "include"} & grammar.unread:
                        hint = did_you_mean(step.name, lexicons)
                        report.error(f"no lexicon is named `{step.name}`", step.span, hint)
                elif (step.name, last) not in seen:
                    seen.add((step.name, last))
                    steps[name].append((step, last))
    if ROOT not in lexicons:
        if not {ROOT, "include"} & grammar.unread:
            first = next(iter(lexicons.values())).name.span
            report.error(f"no lexicon is named `{ROOT}`", first, f"words start at `lexicon {ROOT}`")
        return False
    reached = _routes(steps, ROOT) | (_routes(steps, KEYS) if KEYS in lexicons else {})
    for name, lexicon in lexicons.items():
        if name not in reached and not report.errors:
            report.warning(
                f"no word reaches lexicon `{name}`",
                lexicon.name.span,
                "no continuation on the way from `Root` names it",
            )
    _check_ends(grammar, reached, report)
    return _check_cycles(steps, report)


def _check_ends(grammar: Grammar, reached: Iterable[str], report: Report) -> None:
    """A cycle with no way out swallows every word that enters it."""
    endless = {
        name: {shape(entry.continuation) for entry in grammar.lexicons[name].entries}
        for name in reversed(list(reached))
    }

    def ends(continuation: Shape) -> bool:
        if isinstance(continuation, str):
            return continuation not in endless
        kind, items = continuation
        return kind == "repetition" or (any if kind == "choice" else all)(map(ends, items))

    size = len(endless) + 1
    while len(endless) < size:
        size = len(endless)
        for name, continuations in list(endless.items()):
            if not continuations or any(map(ends, continuations)):  # an empty one has its warning
                del endless[name]
    if endless and not report.errors:
        name = next(iter(endless))
        label = "every entry leads into a cycle with no way out"
        report.error(
            f"no word can end after lexicon `{name}`", grammar.lexicons[name].name.span, label
        )


def _routes(steps: dict[str, list[tuple[Name, bool]]], start: str) -> dict[str, str]:
    """Each lexicon that can follow `start`, with the one before it."""
    found, pending = {start: start}, [start]
    for name in pending:
        for step, _ in steps[name]:
            if step.name not in found:
                found[step.name] = name
                pending.append(step.name)
    return found


def _check_cycles(steps: dict[str, list[tuple[Name, bool]]], report: Report) -> bool:
    regular = True
    for name, own in steps.items():
        for step, last in own:
            if not last and name in (routes := _routes(steps, step.name)):
                cycle = [name]
                while cycle[-1] != step.name:
                    cycle.append(routes[cycle[-1]])
                route = " -> ".join([name, *reversed(cycle)])
                report.error(
                    f"the cycle {route} has a step that is not last",
                    step.span,
                    "nothing may follow this in its continuation, or the language is not regular",
                )
                regular = False
    return regular
