"""Source files as people save them, includes, the limits, and writing the result."""

import os
import unicodedata

import morphc
import pytest
from building import ROOT, build, errors, run

TEXT = "# Türkçe\nlexicon Root\n    çocuk+Noun : çocuk\n\n    ağaç\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("    ", "\t").rstrip().encode(),
        TEXT.replace("\n", "  \n \n").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_bytes(tmp_path, data):
    (tmp_path / "g.morph").write_bytes(data)
    assert morphc.build(tmp_path / "g.morph").data == build(TEXT).data


def test_another_encoding_is_named_and_never_guessed(tmp_path):
    (tmp_path / "g.morph").write_bytes(TEXT.encode("cp1254"))
    with pytest.raises(morphc.CompileError, match=r"(?s)pass --encoding.*g\.morph:1:4"):
        morphc.build(tmp_path / "g.morph")
    assert morphc.build(tmp_path / "g.morph", encoding="windows-1254").data == build(TEXT).data


def test_includes_are_relative_read_once_and_can_be_added_to(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/nouns.morph").write_text("lexicon Nouns -> End\n    cat\n")
    (tmp_path / "parts/main.morph").write_text(
        'include "nouns.morph"\nlexicon Root\n    -> Nouns\nlexicon End\n    +N : 0\n'
    )
    (tmp_path / "main.morph").write_text(
        'include "parts"\ninclude "parts/nouns.morph"\nlexicon Nouns\n    dog\n'
    )
    result = morphc.build(tmp_path)
    assert result.warnings == ()
    assert [result.load().analyze(word) for word in ("cat", "dog")] == [["cat+N"], ["dog+N"]]


def test_three_lines_add_a_stem_to_a_shipped_grammar():
    result = build("include tr\nlexicon Nouns\n    zorblak\n")
    assert result.warnings == ()
    assert result.load().generate("zorblak+Noun+A3pl+Pnon+Abl") == ["zorblaklardan"]


def test_an_include_cycle_is_an_error(tmp_path):
    (tmp_path / "a.morph").write_text('include "b.morph"\n' + TEXT)
    (tmp_path / "b.morph").write_text('include "a.morph"\n')
    with pytest.raises(morphc.CompileError, match=r"a\.morph -> .*b\.morph -> .*a\.morph"):
        morphc.build(tmp_path / "a.morph")


def nested(levels):
    return f'rule "r"\n    a:b <=> {"( c " * levels}{")" * levels} _\n'


def test_nesting_works_up_to_its_limit():
    assert build(nested(200)).load().generate("ca") == ["cb"]
    assert "MAX_NESTING" in errors(nested(201))[0].message
    assert "MAX_NESTING" in errors(nested(100_000))[0].message
    names = "".join(f"set S{n + 1} = S{n}\n" for n in range(300))
    assert "MAX_NESTING" in errors(f'set S0 = a\n{names}rule "r"\n    a:b <=> S300 _\n')[0].message


def test_a_long_chain_of_lexicons_is_no_nesting():
    chain = "".join(f"lexicon L{n}\n    a -> L{n + 1}\n" for n in range(1000))
    grammar = build(f"lexicon Root\n    -> L0\n{chain}lexicon L1000\n    b\n").load()
    assert grammar.analyze("a" * 1000 + "b") == ["a" * 1000 + "b"]


def test_patterns_that_double_are_refused():
    names = "".join(f"pattern P{n + 1} = P{n} P{n}\n" for n in range(60))
    [error] = errors(f'pattern P0 = a\n{names}rule "r"\n    a:b <=> P60 _\n')
    assert "MAX_EXPANSION" in error.message


def test_the_state_budget_names_what_grew():
    [error] = errors('rule "wide"\n    a:b <=> c' + " ?" * 30 + " _\n", max_states=2000)
    assert error.message.startswith('rule "wide" grew')
    assert "--max-states" in error.message
    doubling = "".join(f"lexicon L{n}\n    -> L{n + 1} L{n + 1}\n" for n in range(40))
    [error] = errors(f"lexicon Root\n    -> L0\n{doubling}lexicon L40\n    a\n", max_states=2000)
    assert error.message.startswith("lexicon `L")
    window = (
        "lexicon Root\n    -> L* A" + " L" * 30 + "\nlexicon L\n    a\n    b\nlexicon A\n    a\n"
    )
    assert errors(window, max_states=100_000)[0].message.startswith("lexicon `Root` grew")


def test_a_budget_gives_the_whole_result_or_none():
    source = ROOT / "grammars/examples/english.morph"
    whole, outcomes = morphc.build(source).data, set()
    for budget in range(1, 130, 3):
        try:
            outcomes.add(morphc.build(source, max_states=budget).data == whole)
        except morphc.CompileError as error:
            assert "--max-states" in str(error)
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_the_same_source_gives_the_same_bytes_in_any_process(tmp_path):
    for seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        assert not run("morphc", "build", "en", "-o", tmp_path / seed, env=environment).returncode
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.parametrize("fault", ["    ice cream\n", "test ağaç -> wrong\n"])
def test_a_failed_build_leaves_the_earlier_output(tmp_path, fault):
    (tmp_path / "g.morph").write_text(TEXT + fault)
    (tmp_path / "g.mfst").write_bytes(b"earlier")
    result = run("morphc", "build", "g.morph", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "g.mfst was not written" in result.stderr
    assert (tmp_path / "g.mfst").read_bytes() == b"earlier"
    assert sorted(os.listdir(tmp_path)) == ["g.mfst", "g.morph"]


def test_a_source_is_never_the_output(tmp_path):
    (tmp_path / "g.morph").write_text(TEXT)
    assert run("morphc", "build", "g.morph", "-o", "g.morph", cwd=tmp_path).returncode == 1
    assert (tmp_path / "g.morph").read_text() == TEXT


def test_morphc_test_counts_and_fails(tmp_path):
    (tmp_path / "g.morph").write_text(TEXT + "test ağaç -> ağaç\ntest not ağaç\n")
    result = run("morphc", "test", tmp_path / "g.morph")
    assert (result.returncode, result.stdout) == (1, "2 tests: 1 passed, 1 failed\n")
    assert "g.morph:7:6" in result.stderr
