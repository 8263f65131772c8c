"""Building grammars from text, and running the commands, for tests."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import morphc
import pytest

ROOT = Path(__file__).resolve().parents[2]
STRATEGIES = {"two passes": {}, "search": {"two_pass_bytes": 0}}


def build(text, **settings):
    return morphc.build(morphc.Source("test.morph", dedent(text).lstrip("\n")), **settings)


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
