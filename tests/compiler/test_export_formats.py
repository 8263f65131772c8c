"""What HFST, foma and OpenFst find in the exports is what the grammar says."""

import gzip
from itertools import islice, product
from random import Random

import numpy as np
import pytest
from building import build, load, run
from exported import (
    ATT,
    BINARIES,
    FLOOKUP,
    LOOKUP,
    READERS,
    by_us,
    compiled,
    needs,
    output,
    with_analyzer,
)
from morphc import export
from morphc.automata.alphabet import OTHER
from morphc.automata.graph import line

import fstlib

WEIGHTED = """
lexicon Root
    mouse+N+Pl : mice weight 1.5
    go+V : go -> (More) weight 0.1
lexicon More
    +Pres : es weight 2
    +Prog : ing
"""


def exported(folder, grammar, format, *arguments):
    (folder / "g.mfst").write_bytes(grammar.data)
    command = "export", "-g", "g.mfst", "--format", format, "-o", f"g.{format}", *arguments
    result = run("morphc", *command, cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    return folder / f"g.{format}"


@pytest.mark.parametrize("reader", READERS)
def test_characters_that_other_tools_give_a_meaning(reader, tmp_path):
    words = ["a b", "0", "10", "@", "?", "@0@", "#", "%:", "a\tb", "猫😀", "\\"]
    grammar = compiled(Root=[((*word, "+N"), word) for word in words]).load()
    expected = {word: {f"{word}+N"} for word in words}
    assert reader(grammar, [*words, "1", "x", "ab"], tmp_path) == expected


@pytest.mark.parametrize("reader", [*BINARIES, ATT])
def test_the_direction_is_what_the_reader_applies(reader, tmp_path):
    grammar, items = load(WEIGHTED), ["mice", "go+V+Pres"]
    assert reader(grammar, items, tmp_path) == {"mice": {"mouse+N+Pl"}}
    assert reader(grammar, items, tmp_path, "generate") == {"go+V+Pres": {"goes"}}


@needs("hfst-lookup", "hfst-fst2fst", "hfst-compare", "hfst-proc")
def test_hfst_has_the_weights_and_converts_the_file(tmp_path):
    file = exported(tmp_path, build(WEIGHTED), "hfst")
    assert output("hfst-lookup", "-q", file, input="mice\ngoes\n").split() == (
        ["mice", "mouse+N+Pl", "1.500000", "goes", "go+V+Pres", "2.100000"]
    )
    assert output("hfst-proc", file, input="go, x\n") == "^go/go+V$, ^x/*x$\n"
    output("hfst-fst2fst", "-t", file, "-o", tmp_path / "back")
    output("hfst-txt2fst", exported(tmp_path, build(WEIGHTED), "att"), "-o", tmp_path / "text")
    output("hfst-compare", "-q", tmp_path / "back", tmp_path / "text")


@needs("hfst-fst2txt")
def test_hfst_is_unweighted_if_the_grammar_is(tmp_path):
    file = exported(tmp_path, build("lexicon Root\n    a : b\n"), "hfst")
    assert b"type\0HFST_OL\0" in file.read_bytes()
    assert output("hfst-fst2txt", file).split()[:4] == ["0", "1", "b", "a"]


@needs("foma")
def test_foma_loads_and_composes_the_file(tmp_path):
    exported(tmp_path, build(WEIGHTED), "foma")
    script = "load stack g.foma", "define G", 'regex $"+Pres" .o. G;', "print lower-words"
    printed = output("foma", "-q", *(f"-e{each}" for each in script), "-s", cwd=tmp_path)
    assert printed.split()[-1] == "goes"
    assert gzip.decompress((tmp_path / "g.foma").read_bytes()).startswith(b"##foma-net 1.0##\n")


@needs("fstinfo")
def test_fstinfo_reads_the_binary(tmp_path):
    file = exported(tmp_path, build("lexicon Root\n    ab+N : ab\n"), "openfst")
    facts = dict(line.rsplit(None, 1) for line in output("fstinfo", file).splitlines())
    assert (facts["arc type"], facts["# of states"], facts["# of arcs"]) == ("standard", "4", "3")


@pytest.mark.parametrize("format", ["att", "openfst", "hfst", "foma"])
def test_the_bytes_are_always_the_same(format, tmp_path):
    first = exported(tmp_path, build(WEIGHTED), format).read_bytes()
    assert exported(tmp_path, build(WEIGHTED), format).read_bytes() == first


@pytest.mark.parametrize("reader", [LOOKUP, FLOOKUP, ATT])
def test_any_other_character_is_none_of_the_grammars(reader, tmp_path):
    grammar = load("lexicon Root\n    match q [ ? - x ]\n    y+N : z\n")
    found = reader(grammar, ["qé", "qx", "qy", "q+", "q"], tmp_path)
    assert found == {word: {word} for word in ("qé", "qy")}


@pytest.mark.parametrize("reader", [LOOKUP, FLOOKUP, ATT])
def test_any_other_character_on_one_side_is_unknown(reader, tmp_path):
    grammar = load("lexicon Root\n    a+N : b\n")
    grammar = with_analyzer(grammar, line([OTHER], [grammar.facts.symbol_numbers["a"]]))
    assert reader(grammar, ["é", "a", "b", "N"], tmp_path) == {"é": {"a"}}
    lines = list(export.att_lines(grammar))
    assert lines[0] == "0\t1\t@_UNKNOWN_SYMBOL_@\ta\n"
    assert "0\t2\t+N\t+N\n" in lines


@pytest.mark.parametrize("reader", BINARIES)
@pytest.mark.parametrize("seed", range(8))
def test_a_longer_symbol_hides_no_word_that_spells_it_in_pieces(reader, seed, tmp_path):
    random = Random(seed)
    symbols = ["s", "h", "c", "sh", "ch", "sch", "hh"]
    sides = [random.choices(symbols, k=random.randint(1, 2)) for _ in range(8)]
    grammar = compiled(
        Root=[(side, str(n), "Next") for n, side in enumerate(sides[:4])],
        Next=[(side, str(n)) for n, side in enumerate(sides[4:])],
    ).load()
    words = sorted({"".join(a + b) for a, b in product(sides, sides)})
    assert reader(grammar, words, tmp_path, "generate") == by_us(grammar, words, "generate")


@pytest.mark.parametrize("reader", BINARIES)
def test_a_tag_that_starts_another(reader, tmp_path):
    text = "lexicon Root\n    a+P : x -> Rest\n    a+Pl : y\nlexicon Rest\n    l : z\n"
    assert reader(load(text), ["a+Pl"], tmp_path, "generate") == {"a+Pl": {"y", "xz"}}


@pytest.mark.parametrize("reader", BINARIES)
def test_letters_with_combining_marks(reader, tmp_path):
    words = ["ag\u0303a", "aga", "q\u0323\u0301"]
    grammar = compiled(Root=[((*word, "+N"), word) for word in words]).load()
    assert reader(grammar, words, tmp_path) == {word: {f"{word}+N"} for word in words}


@pytest.mark.parametrize("reader", BINARIES)
def test_a_shipped_grammar(reader, tmp_path):
    grammar = fstlib.load("tr")
    words = [*(form for _, form in islice(grammar.paradigm("kitap"), 200)), "geliyor mu", "zzkq"]
    assert reader(grammar, words, tmp_path) == by_us(grammar, words)


@pytest.mark.parametrize("write", [export.to_hfst, export.to_foma, export.att_lines])
def test_a_symbol_that_a_reader_would_take_for_its_own_is_refused(write):
    grammar = compiled(Root=[(["a", "@0@"], "a")]).load()
    with pytest.raises(fstlib.UnsupportedError, match="no way to write the symbol '@0@'"):
        list(write(grammar))


def test_att_text_keeps_every_digit_of_a_weight():
    grammar = compiled(Root=[("a", "a", None, 1234.5677)]).load()
    total = sum(np.float32(line.split()[-1]) for line in export.att_lines(grammar))
    assert total == np.float32(1234.5677)
