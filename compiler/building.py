"""The whole build: reading, compiling, checking, testing and writing."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from fstlib import InputError, Morphology
from fstlib.atomic import replacing
from fstlib.container import pack

from .automata.network import Network
from .checks.entries import check_entries
from .checks.inline import run_test
from .checks.rules import check_applications, check_pairs
from .checks.words import check_words
from .diagnostics import CompileError, Diagnostic, Fault, Report
from .facts import read_facts
from .limits import MAX_NESTING, MAX_STATES, MAX_TWO_PASS_BYTES
from .model import Grammar
from .reading import read_grammar
from .sections import start_sections
from .source import Source
from .stemmer import without_stems

Sources = str | os.PathLike[str] | Source | Iterable[str | os.PathLike[str] | Source]


@dataclass(frozen=True)
class Build:
    """A compiled grammar. `data` is the content of its file."""

    data: bytes = field(repr=False)
    warnings: tuple[Diagnostic, ...]
    tests: int
    failures: tuple[Diagnostic, ...]

    def load(self) -> Morphology:
        return Morphology.from_bytes(self.data)


def build(
    sources: Sources,
    output: str | os.PathLike[str] | None = None,
    *,
    encoding: str = "utf-8",
    max_states: int = MAX_STATES,
    two_pass_bytes: int = MAX_TWO_PASS_BYTES,
    must_pass_tests: bool = True,
    stemmer: bool = False,
) -> Build:
    """Compile files, folders or `Source` texts as one grammar, and write it to `output` if given.

    With `stemmer`, any string takes the place of the stems.
    Raises `CompileError` with all the errors and warnings, and writes nothing then.
    """
    report = Report()
    many = [sources] if isinstance(sources, str | os.PathLike | Source) else sources
    with _working_room():
        grammar, files = read_grammar(many, report, encoding)
        if output is not None and os.path.realpath(output) in map(str, files):
            raise InputError(f"{os.fspath(output)} is a source, and would be overwritten")
        result = compile_grammar(grammar, report, max_states, two_pass_bytes)
        if stemmer:
            result = replace(result, data=_stemmer(grammar, max_states, two_pass_bytes))
    if must_pass_tests and result.failures:
        raise CompileError([*result.warnings, *result.failures])
    if output is not None:
        with replacing(output) as file:
            file.write(result.data)
    return result


def compile_grammar(
    grammar: Grammar,
    report: Report,
    max_states: int = MAX_STATES,
    two_pass_bytes: int = MAX_TWO_PASS_BYTES,
) -> Build:
    """Compile a grammar model. `report` may hold what reading it has found."""
    if not (
        report.errors
        or grammar.lexicons
        or grammar.rules
        or grammar.rewrites
        or grammar.defaults
        or grammar.free
    ):
        report.error("this grammar is empty: it has no lexicon and no rule", None)
    facts = read_facts(grammar, report)
    check_entries(grammar, report)
    data = b""
    failures: list[Diagnostic] = []
    try:
        network = Network(grammar, facts.get("casing", {}), report, max_states)
        if not network.expansion.spoilt:
            check_pairs(network, report)
        if network.complete:
            with network.growing_words():
                data, failures = _finish(network, facts, report, two_pass_bytes)
    except Fault as fault:
        report.add(fault.diagnostic)
    if report.errors:
        raise CompileError([*report.diagnostics, *failures])
    return Build(data, tuple(report.diagnostics), len(grammar.tests), tuple(failures))


def _finish(
    network: Network, facts: dict[str, Any], report: Report, two_pass_bytes: int
) -> tuple[bytes, list[Diagnostic]]:
    """The file's content, and the tests that fail. The checks run on the second core."""
    as_written = not report.errors

    def check() -> None:
        check_words(network, report)
        if as_written:
            check_applications(network, report)

    with ThreadPoolExecutor(2) as pool:
        checked, pending = pool.submit(check), None
        if not network.rules.ungoverned:
            pending = start_sections(network, facts, report, two_pass_bytes, pool)
        checked.result()
        data = pack(pending()) if pending else b""
    morphology = Morphology.from_bytes(data) if data else None
    results = (run_test(test, network, morphology) for test in network.grammar.tests if as_written)
    return data, list(filter(None, results))


def _stemmer(grammar: Grammar, max_states: int, two_pass_bytes: int) -> bytes:
    """Its words are not checked, as most strings are no words. The whole grammar's have been."""
    report = Report()
    facts = read_facts(grammar, report)
    try:
        network = Network(without_stems(grammar), facts.get("casing", {}), report, max_states)
        with network.growing_words(), ThreadPoolExecutor(2) as pool:
            if network.complete and (
                pending := start_sections(network, facts, report, two_pass_bytes, pool)
            ):
                return pack(pending())
    except Fault as fault:
        report.add(fault.diagnostic)
    raise CompileError([each for each in report.diagnostics if each.severity == "error"])


@contextmanager
def _working_room() -> Iterator[None]:
    """Room for the deepest pattern, and no garbage collector walking a million entries in vain."""
    limit, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, 20 * MAX_NESTING))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collecting:
            gc.enable()
