"""The whole build: reading, compiling, checking, testing and writing."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from fstlib import InputError, Morphology
from fstlib.atomic import replacing
from fstlib.container import pack

from .automata.cascade import Cascade
from .automata.network import Network
from .automata.words import Words
from .checks.cascade import check_cascade
from .checks.entries import check_entries
from .checks.inline import run_test
from .checks.pairs import run_pair_test
from .checks.rules import check_applications, check_pairs
from .checks.words import check_words
from .diagnostics import CompileError, Diagnostic, Fault, Report
from .facts import read_facts
from .limits import MAX_NESTING, MAX_STATES, MAX_TWO_PASS_BYTES
from .memory import Memory
from .model import Grammar
from .reading import read_grammar
from .reading.options import Options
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
    strict: bool = False,
    without: Iterable[str] = (),
    resolve: bool = False,
    boundaries: Iterable[str] = (),
    direction: Literal["analyze", "generate"] | None = None,
    pair_tests: bool = False,
) -> Build:
    """Compile files, folders or `Source` texts as one grammar, and write it to `output` if given.

    With `stemmer`, any string takes the place of the stems. `strict` makes warnings errors.
    Raises `CompileError` with all the errors and warnings, and writes nothing then.

    The rest is for HFST's formats. `without` leaves out the lines whose comment has one of these
    markers, and `resolve` is hfst-twolc's `-R`. `boundaries` are the symbols between morphemes,
    `direction` says what a compiled transducer does, and `pair_tests` runs those in comments.
    """
    report = Report()
    options = Options.of(encoding, without, resolve, boundaries, direction)
    with working_room():
        grammar, files = read_grammar(source_list(sources), report, options)
        if output is not None and os.path.realpath(output) in map(str, files):
            raise InputError(f"{os.fspath(output)} is a source, and would be overwritten")
        if stemmer and grammar.foreign:
            raise InputError("a stemmer can only be made from a grammar in .morph files")
        result = compile_grammar(grammar, report, max_states, two_pass_bytes, pair_tests)
        if stemmer:
            result = replace(result, data=_stemmer(grammar, max_states, two_pass_bytes))
    if strict and result.warnings:
        errors = map(Diagnostic.as_error, result.warnings)
        raise CompileError([*errors, *result.failures])
    if must_pass_tests and result.failures:
        raise CompileError([*result.warnings, *result.failures])
    if output is not None:
        with replacing(output) as file:
            file.write(result.data)
    return result


def source_list(sources: Sources) -> list[str | os.PathLike[str] | Source]:
    return [sources] if isinstance(sources, str | os.PathLike | Source) else list(sources)


def compile_grammar(
    grammar: Grammar,
    report: Report,
    max_states: int = MAX_STATES,
    two_pass_bytes: int = MAX_TWO_PASS_BYTES,
    pair_tests: bool = False,
) -> Build:
    """Compile a grammar model. `report` may hold what reading it has found."""
    facts = read_facts(grammar, report)
    if not grammar.foreign:
        check_entries(grammar, report)
    data = b""
    results: list[Diagnostic | None] = []
    try:
        network = automata(grammar, facts, report, max_states, Memory())
        if network and network.complete:
            with network.growing_words():
                data, results = _finish(network, facts, report, two_pass_bytes)
            if isinstance(network, Cascade) and pair_tests:
                for level in network.levels:
                    results += [
                        run_pair_test(t, network, level) for t in level.declarations.file.tests
                    ]
    except Fault as fault:
        report.add(fault.diagnostic)
    failures = tuple(filter(None, results))
    if report.errors:
        raise CompileError([*report.diagnostics, *failures])
    return Build(data, tuple(report.diagnostics), len(results), failures)


def automata(
    grammar: Grammar, facts: dict[str, Any], report: Report, max_states: int, memory: Memory
) -> Words | None:
    """As much as the grammar's errors allow."""
    rules = grammar.rules, grammar.rewrites, grammar.defaults, grammar.free, grammar.layers
    if not (report.errors or grammar.lexicons or any(rules)):
        report.error("this grammar is empty: it has no lexicon and no rule", None)
    casing = facts.get("casing", {})
    if grammar.foreign:
        return None if report.errors else Cascade(grammar, casing, report, max_states, memory)
    network = Network(grammar, casing, report, max_states, memory)
    if not network.expansion.spoilt:
        check_pairs(network, report)
    return network


def check(network: Words, report: Report) -> None:
    """Look for the words that go wrong."""
    if isinstance(network, Cascade):
        check_cascade(network, report)
    elif isinstance(network, Network):
        as_written = not report.errors
        check_words(network, report)
        if as_written:
            check_applications(network, report)


def _finish(
    network: Words, facts: dict[str, Any], report: Report, two_pass_bytes: int
) -> tuple[bytes, list[Diagnostic | None]]:
    """The file's content, and each test's failure or None. The checks run on the second core."""
    as_written = not report.errors

    with ThreadPoolExecutor(2) as pool:
        checked, pending = pool.submit(check, network, report), None
        if not (isinstance(network, Network) and network.rules.ungoverned):
            pending = start_sections(network, facts, report, two_pass_bytes, pool)
        checked.result()
        data = pack(pending()) if pending else b""
    morphology = Morphology.from_bytes(data) if data else None
    return data, [
        run_test(test, network, morphology) for test in network.grammar.tests if as_written
    ]


def _stemmer(grammar: Grammar, max_states: int, two_pass_bytes: int) -> bytes:
    """Its words are not checked, as most strings are no words. The whole grammar's have been."""
    report = Report()
    facts = read_facts(grammar, report)
    try:
        network = Network(
            without_stems(grammar), facts.get("casing", {}), report, max_states, Memory()
        )
        with network.growing_words(), ThreadPoolExecutor(2) as pool:
            if network.complete and (
                pending := start_sections(network, facts, report, two_pass_bytes, pool)
            ):
                return pack(pending())
    except Fault as fault:
        report.add(fault.diagnostic)
    raise CompileError([each for each in report.diagnostics if each.severity == "error"])


@contextmanager
def working_room() -> Iterator[None]:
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
