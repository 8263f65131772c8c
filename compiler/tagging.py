"""Compiling a tagger's rules, such as `? VBZ -> not NNS`, into the data that `fstlib` applies."""

import os
from collections.abc import Sequence

from fstlib import InputError, Morphology
from fstlib.tagging import Model, Tagger

from .diagnostics import CompileError, Fault, Report
from .reading.files import read_text
from .reading.tagging import RuleReader
from .source import Source, Span


def compile_rules(
    sources: str | os.PathLike[str] | Source | Sequence[str | os.PathLike[str] | Source],
    grammar: Morphology,
    model: Model | str | os.PathLike[str] | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    encoding: str = "utf-8",
) -> Model:
    """Compile rules for `Tagger(grammar, rules=...)`, and write them to `output` if given.

    Their tags are checked against the grammar and the model, which is the shipped one by default.
    Raises `CompileError` with all the errors.
    """
    given = [sources] if isinstance(sources, str | os.PathLike | Source) else list(sources)
    paths = [*given, model] if output is not None else []
    if any(isinstance(p, str | os.PathLike) and _same(p, output or "") for p in paths):
        raise InputError(f"{os.fspath(output or '')} is an input, and would be overwritten")
    reader = RuleReader(grammar, Tagger(grammar, model, method="rules").model)
    report = Report()
    for each in given:
        try:
            source = each if isinstance(each, Source) else read_text(each, encoding)
        except Fault as fault:
            report.add(fault.diagnostic)
            continue
        for start, end in zip(source.line_starts, source.line_starts[1:], strict=False):
            try:
                reader.read(Span(source, start, end - 1))
            except Fault as fault:
                report.add(fault.diagnostic)
    if not (report.errors or reader.rules):
        report.error("there is no rule here; a rule looks like `? VBZ -> not NNS`", None)
    if report.errors:
        raise CompileError(report.diagnostics)
    card = {"method": "rules", "language": grammar.facts.language, "rules": len(reader.rules)}
    compiled = Model.made_of({"card": card, "rules": reader.rules}, {})
    if output is not None:
        compiled.save(output)
    return compiled


def _same(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
