"""The worker's side: it reads pickled questions from the server, and writes a JSON line each."""

import json
import math
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from fstlib import MorphError

from ..diagnostics import CompileError, Diagnostic
from ..drawing import draw_lexicons, draw_rule, draw_word, rule_names
from ..model import ROOT, written
from ..source import Span
from ..workbench import Draft, Project
from ..workbench.telling import as_data, place
from ..workbench.why import why
from .folder import Folder
from .worker import Data, Question

MAX_PROBLEMS, MAX_FORMS = 200, 300
_SAMPLES, _SHORTEST_WORDS = 5, 200
_OUTSIDE = " is outside the grammar's folder"


def check(draft: Draft) -> Data:
    problems = sorted(draft.diagnostics, key=lambda each: each.severity != "error")
    found = {
        "files": [{"file": str(path)} for path, source in draft.files.items() if source],
        "problems": [_problem(each) for each in problems[:MAX_PROBLEMS]],
        "errors": sum(each.severity == "error" for each in problems),
        "warnings": sum(each.severity == "warning" for each in problems),
        "lexicons": list(draft.grammar.lexicons),
    }
    try:
        return {**found, "usable": True, "rules": rule_names(draft), "samples": _samples(draft)}
    except CompileError:
        return {**found, "usable": False, "rules": [], "samples": []}


def tests(draft: Draft) -> Data:
    return {
        "tests": [
            {"place": place(span), "failure": failure and _problem(failure)}
            for span, failure in draft.outcomes
        ]
    }


def explain(draft: Draft, item: str) -> Data:
    return as_data(why(draft, item))


def paradigm(draft: Draft, item: str) -> Data:
    """Of a lemma, or of the lemma of a word or an analysis."""
    morphology, item = draft.morphology, item.strip()
    lemmas = [item, *(each.lemma for each in morphology.analyze(item))]
    for lemma in *lemmas, morphology.facts.lemma(item):
        if found := morphology.paradigm(lemma):
            tables = [
                {"title": t.title, "columns": [*t.columns], "rows": [*t.rows], "cells": cells}
                for t, cells in found.tables()
            ]
            forms = list(islice(found, MAX_FORMS))
            return {"lemma": lemma, "tables": tables, "forms": forms, "more": bool(found)}
    raise MorphError(f"`{item}` is no lemma of this grammar, and no form of one")


def draw(draft: Draft, subject: str, name: str) -> Data:
    if subject == "lexicons":
        diagram = draw_lexicons(draft, name or ROOT)
    else:
        diagram = (draw_rule if subject == "rule" else draw_word)(draft, name)
    nodes = [{"kind": n.kind, "title": n.lines[0], "place": n.place} for n in diagram.nodes]
    return {"svg": diagram.svg(), "caption": " ".join(diagram.caption), "nodes": nodes}


_ANSWERS: list[Callable[..., Data]] = [check, tests, explain, paradigm, draw]


def _samples(draft: Draft) -> list[str]:
    """Things to try: what the tests have, or else some short words."""
    network, found = draft.network, []
    for test in draft.grammar.tests:
        if not draft.grammar.lexicons:
            found.append(written(test.given))
        elif test.kind != "surfaces":
            found += [*test.expected[:1] * (test.kind != "analyses"), written(test.given)]
    if len(found) < _SAMPLES and draft.grammar.lexicons and network.surface.size < 10_000:
        paths = network.surface.shortest(_SHORTEST_WORDS)
        words = (network.alphabet.spelt(symbol for _, symbol in path) for path in paths)
        found += sorted(filter(str.isalpha, words), key=lambda word: (-len(word), word))
    return [each for each in dict.fromkeys(found) if 0 < len(each) < 32][:_SAMPLES]


def _extent(span: Span | None) -> Data | None:
    return span and {**(place(span) or {}), "length": len(span.text.split("\n", 1)[0])}


def _problem(diagnostic: Diagnostic) -> Data:
    """The path in a refusal would show whether it names a folder."""
    message = diagnostic.message
    return {
        "severity": diagnostic.severity,
        "message": f"this file{_OUTSIDE}" if message.endswith(_OUTSIDE) else message,
        "label": diagnostic.label,
        "place": _extent(diagnostic.span),
        "related": [{"place": _extent(span), "label": label} for span, label in diagnostic.related],
        "notes": diagnostic.notes,
    }


class _Desk:
    """Keeps the project of the last question. Only a check looks at the disk again."""

    def __init__(self) -> None:
        self._last: tuple[Question, Project, Draft] | None = None
        self._names: dict[str, str] = {}

    def answer(self, question: Question) -> Any:
        function = next(each for each in _ANSWERS if each.__name__ == question.kind)
        try:
            return self._renamed(
                function(self._draft(question), **question.details), question.folder
            )
        except CompileError as error:
            first = next(each for each in error.diagnostics if each.severity == "error")
            return {"error": _problem(first)["message"]}
        except (MorphError, OSError) as error:
            return {"error": str(error)}

    def _draft(self, question: Question) -> Draft:
        folder = question.folder
        if self._last and self._last[0].folder == folder:
            last, project, draft = self._last
            if question.kind != "check" and question.texts == last.texts:
                return draft
        else:
            os.chdir(folder.root)  # so that messages name files as the page does
            project = Project(folder.sources, may_read=folder.may_read, **folder.settings)
        self._names.clear()
        draft = project.draft(dict(question.texts.items()))
        self._last = question, project, draft
        return draft

    def _renamed(self, data: Any, folder: Folder) -> Any:
        """With each file under the one name that the page knows it by."""
        if isinstance(data, list):
            return [self._renamed(each, folder) for each in data]
        if not isinstance(data, dict):
            return data
        if "file" not in data:
            return {key: self._renamed(value, folder) for key, value in data.items()}
        if data["file"] not in self._names:
            self._names[data["file"]] = folder.name(data["file"])
        return {**data, "file": self._names[data["file"]]}


def _serve(memory: int) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints is no reply
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    alarm = getattr(signal, "alarm", lambda seconds: 0)  # for when the server itself is killed
    desk = _Desk()
    with suppress(EOFError, BrokenPipeError, MemoryError):
        while True:
            question, seconds = pickle.load(sys.stdin.buffer)
            alarm(min(math.ceil(seconds) + 5, 1 << 30))
            print(json.dumps(desk.answer(question)), file=replies, flush=True)
            alarm(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
