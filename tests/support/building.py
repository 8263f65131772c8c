"""Building grammars from text, and running the commands, for tests."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import morphc
import pytest
from morphc.export import FullForms
from morphc.workbench import Project

ROOT = Path(__file__).resolve().parents[2]
STRATEGIES = {"two passes": {}, "search": {"two_pass_bytes": 0}}


def build(text, **settings):
    return morphc.build(morphc.Source("test.morph", dedent(text).lstrip("\n")), **settings)


def _sources(texts):
    """Each text starts with a file's name and a colon."""
    parts = (text.split(":", 1) for text in texts)
    return [morphc.Source(name, text.lstrip(" ")) for name, text in parts]


def files(*texts, **settings):
    return morphc.build(_sources(texts), **settings)


def draft(*texts):
    return Project(_sources(texts)).draft()


def shown(diagnostics):
    return [
        f"{d.span.source.name}:{d.span.line} {d.message}" if d.span else d.message
        for d in diagnostics
    ]


def refusals(*texts, **settings):
    with pytest.raises(morphc.CompileError) as raised:
        files(*texts, **settings)
    return shown(each for each in raised.value.diagnostics if each.severity == "error")


def pairs(built):
    """All of a finite grammar's, as `analysis:form`."""
    return sorted(f"{a}:{form}" for a, form in FullForms(built.load(), "generate").pairs())


def load(text, **settings):
    return build(text, **settings).load()


def errors(text, **settings):
    with pytest.raises(morphc.CompileError) as raised:
        build(text, **settings)
    return [each for each in raised.value.diagnostics if each.severity == "error"]


def command(program, *arguments):
    return [os.path.join(os.path.dirname(sys.executable), program), *map(str, arguments)]


def run(program, *arguments, input=b"", **settings):
    """The finished process, with its output as text."""
    data = input.encode() if isinstance(input, str) else input
    result = subprocess.run(
        command(program, *arguments), input=data, capture_output=True, timeout=120, **settings
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert "Traceback" not in result.stderr, result.stderr
    return result
