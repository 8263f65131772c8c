"""Exports, checked with the programs that they are for."""

import json
import shutil
import subprocess

import pynini
import pytest
from building import build, run

TEXT = """
lexicon Root
    "ice cream"+N : "ice cream"
    mouse+N+Pl : mice weight 1.5
    match q [ ? - x ] -> Letter
lexicon Letter
    +L : 0
"""
ANSWERS = {"mice": "mouse+N+Pl", "ice cream": "ice cream+N", "qé": "qé+L", "qx": None}


def export(tmp_path, text, *arguments):
    (tmp_path / "g.mfst").write_bytes(build(text).data)
    result = run("morphc", "export", "-g", "g.mfst", "--format", *arguments, cwd=tmp_path)
    assert result.returncode == 0
    return result


@pytest.mark.skipif(not shutil.which("hfst-lookup"), reason="needs hfst")
def test_hfst_reads_att_text(tmp_path):
    export(tmp_path, TEXT, "att", "-o", "g.att")
    subprocess.run(["hfst-txt2fst", "g.att", "-o", "g.hfst"], cwd=tmp_path, check=True)
    lines = subprocess.check_output(
        ["hfst-lookup", "-q", "g.hfst"], cwd=tmp_path, input="\n".join(ANSWERS), text=True
    )
    rows = [line.split("\t") for line in lines.splitlines() if line]
    assert {word: None if weight == "inf" else result for word, result, weight in rows} == ANSWERS
    assert float(rows[0][2]) == 1.5


@pytest.mark.skipif(not shutil.which("flookup"), reason="needs foma")
def test_foma_reads_att_text(tmp_path):
    export(tmp_path, TEXT, "att", "--direction", "generate", "-o", "g.att")
    subprocess.run(
        ["foma", "-q", "-e", "read att g.att", "-e", "save stack g.foma", "-s"],
        cwd=tmp_path,
        check=True,
    )
    lines = subprocess.check_output(
        ["flookup", "g.foma"], cwd=tmp_path, input="mice\nqé\nqx\n", text=True
    )
    assert lines == "mice\tmouse+N+Pl\n\nqé\tqé+L\n\nqx\t+?\n\n"


def test_pynini_reads_the_binary(tmp_path):
    export(tmp_path, TEXT, "openfst", "-o", "g.fst")
    fst = pynini.Fst.read(str(tmp_path / "g.fst"))
    table = fst.input_symbols()
    paths = pynini.compose(pynini.accep("m i c e", token_type=table), fst).paths(table, table)
    assert [(output, float(weight)) for _, output, weight in paths.items()] == [
        ("m o u s e +N +Pl", 1.5)
    ]


def test_a_finite_language_is_listed_whole(tmp_path):
    text = "lexicon Root\n    a+X : b\n    a+X : c analysis-only\n"
    result = export(tmp_path, text, "fullform")
    assert (result.stdout, result.stderr) == ("b\ta+X\nc\ta+X\n", "")
    assert export(tmp_path, text, "fullform", "--direction", "generate").stdout == "a+X\tb\n"


def test_an_infinite_language_is_bounded_and_says_so(tmp_path):
    text = "lexicon Root\n    a -> (Root)\n    ç -> (Root)\n"
    assert (
        len(export(tmp_path, text, "fullform", "--max-length", 3).stdout.splitlines()) == 2 + 4 + 8
    )
    result = export(tmp_path, text, "fullform")
    assert "up to 18 characters" in result.stderr
    assert result.stdout.count("\n") == 2**19 - 2


def test_info_describes_the_file(tmp_path):
    (tmp_path / "g.mfst").write_bytes(build(TEXT).data)
    facts = json.loads(run("morphc", "info", "--json", tmp_path / "g.mfst").stdout)
    assert (facts["entries"], facts["longer symbols"]) == (4, ["+N", "+Pl", "+L"])
    assert "two passes" in run("morphc", "info", "-g", tmp_path / "g.mfst").stdout


@pytest.mark.parametrize("name", ["tr", "en"])
def test_the_shipped_grammars_get_the_fast_tables(name):
    transducers = json.loads(run("morphc", "info", "--json", name).stdout)["transducers"]
    assert transducers["analyze"]["lookup"] == transducers["generate"]["lookup"] == "two passes"
