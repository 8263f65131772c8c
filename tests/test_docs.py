"""The examples in the README and the docs work as shown."""

import doctest
import os
import re
import subprocess
import sys

import pytest
from building import ROOT, build

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    return [
        pytest.param(text, id=f"{page.name}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.S))
    ]


@pytest.mark.parametrize("text", blocks("morph"))
def test_a_grammar_passes_its_tests_without_a_warning(text):
    result = build(text)
    assert (result.warnings, result.failures) == ((), ())


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_gives_what_is_shown(text, monkeypatch):
    monkeypatch.chdir(ROOT)
    test = doctest.DocTestParser().get_doctest(text, {}, "docs", None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@pytest.mark.parametrize("text", blocks("console"))
def test_commands_print_what_is_shown(text, tmp_path):
    (tmp_path / "grammars").symlink_to(ROOT / "grammars")
    environment = {
        **os.environ,
        "PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"],
    }
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        printed = subprocess.check_output(
            line, shell=True, cwd=tmp_path, env=environment, text=True
        )
        assert printed.split() == shown.split(), line
