"""Compiling the same sources again and again, as far as a question needs."""

import copy
import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from fstlib import Morphology
from fstlib.container import pack

from ..automata.cascade import Cascade
from ..automata.matching import joined, matching
from ..automata.network import Network
from ..automata.words import Words
from ..building import Sources, automata, check, source_list, working_room
from ..checks.entries import check_entries
from ..checks.inline import run_test
from ..checks.pairs import run_pair_test
from ..checks.words import check_cycles
from ..diagnostics import CompileError, Diagnostic, Fault, Report
from ..facts import read_facts
from ..limits import MAX_STATES, MAX_TWO_PASS_BYTES
from ..memory import Memory
from ..model import Grammar, Test, written
from ..reading import read_grammar
from ..reading.options import Options, Shelf
from ..sections import start_sections
from ..source import Source, Span


class Outcome(NamedTuple):
    """Of the test at `span`."""

    span: Span
    failure: Diagnostic | None


class Project:
    """The keywords are those of `morphc.build`. Only files that `may_read` allows are opened."""

    def __init__(
        self,
        sources: Sources,
        *,
        encoding: str = "utf-8",
        max_states: int = MAX_STATES,
        without: Iterable[str] = (),
        resolve: bool = False,
        boundaries: Iterable[str] = (),
        direction: Literal["analyze", "generate"] | None = None,
        may_read: Callable[[Path], bool] | None = None,
    ) -> None:
        self.sources, self.max_states = source_list(sources), max_states
        self.options = Options.of(encoding, without, resolve, boundaries, direction)
        self.memory = Memory()
        self._may_read = may_read

    def draft(self, texts: Mapping[str | os.PathLike[str], str] | None = None) -> "Draft":
        """Read what has changed. `texts` take the place of those files' content on disk."""
        self.memory.begin()
        unsaved = {Path(os.path.realpath(path)): text for path, text in (texts or {}).items()}
        report = Report()
        with working_room():
            shelf = Shelf(self.memory, unsaved, self._may_read)
            grammar, files = read_grammar(self.sources, report, self.options, shelf)
        return Draft(grammar, files, report, self.max_states, self.memory)


class Draft:
    """A grammar as it stands. Each part is made when it is first asked for.

    `files` has every file that was looked for, by its real path, with its text if that was read.
    """

    def __init__(
        self,
        grammar: Grammar,
        files: Mapping[Path, Source | None],
        report: Report,
        max_states: int,
        memory: Memory,
    ) -> None:
        self.grammar, self.files, self.report = grammar, files, report
        self.max_states, self.memory = max_states, memory
        self.facts = read_facts(grammar, report)

    @cached_property
    def partial(self) -> Words | None:
        """The automata, as far as the errors allow."""
        with working_room():
            try:
                return automata(self.grammar, self.facts, self.report, self.max_states, self.memory)
            except Fault as fault:
                self.report.add(fault.diagnostic)
                return None

    @cached_property
    def network(self) -> Words:
        """Raises `CompileError` unless all of the grammar could be read and compiled.

        A grammar that loses words, or leaks a symbol, has one.
        """
        if self.partial is None or not self.partial.complete or self.report.errors:
            raise CompileError(self.report.diagnostics)
        return self.partial

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All the errors and warnings of a build, but for failed tests."""
        network = self.partial
        report = self.report.copy()
        with working_room():
            if not self.grammar.foreign:
                check_entries(self.grammar, report)
            try:
                if network and network.complete:
                    with network.growing_words():
                        check(network, report)
                        if isinstance(network, Network) and not network.rules.ungoverned:
                            check_cycles(network, report)
            except Fault as fault:
                report.add(fault.diagnostic)
        return report.diagnostics

    @cached_property
    def morphology(self) -> Morphology:
        """Raises `CompileError` as `network` does, or if a cycle gives endless results."""
        return self._compiled(self.network)

    def narrowed(self, words: Iterable[str], analyses: Iterable[str] = ()) -> Morphology:
        """A grammar that answers for just these items, and takes far less time to make."""
        network = copy.copy(self.network)
        surface, alphabet = network.surface, network.alphabet
        if self.grammar.filters or any(unicodedata.combining(s[0]) for s in alphabet.names):
            return self.morphology  # its inputs are not spelt as the paths are
        sides = (surface.output, words), (network.columns.analysis[surface.input], analyses)
        network.surface = joined(matching(surface, side, texts, alphabet) for side, texts in sides)
        return self._compiled(network)

    def _compiled(self, network: Words) -> Morphology:
        report = Report()
        try:
            with working_room(), network.growing_words(), ThreadPoolExecutor(2) as pool:
                if pending := start_sections(network, self.facts, report, MAX_TWO_PASS_BYTES, pool):
                    return Morphology.from_bytes(pack(pending()))
        except Fault as fault:
            report.add(fault.diagnostic)
        raise CompileError(report.diagnostics)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """Of all the tests. Raises `CompileError` as `morphology` does."""
        network, tests = self.network, self.grammar.tests
        morphology = self.narrowed(*tested(tests))
        found = [Outcome(test.span, run_test(test, network, morphology)) for test in tests]
        for level in network.levels if isinstance(network, Cascade) else ():
            own = level.declarations.file.tests
            found += [Outcome(test.span, run_pair_test(test, network, level)) for test in own]
        return found


def tested(tests: Iterable[Test]) -> tuple[list[str], list[str]]:
    """The words and the analyses that tests look up."""
    words: list[str] = []
    analyses = []
    for test in tests:
        if test.kind in ("forms", "paradigm"):
            analyses.append(written(test.given))
        if test.kind == "paradigm":
            words += *test.expected, *test.refused
        elif test.kind in ("analyses", "unknown"):
            words.append(written(test.given))
    return words, analyses
