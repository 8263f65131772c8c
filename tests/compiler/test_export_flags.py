"""Flag diacritics in exports: kept, eliminated, or refused."""

from itertools import product
from random import Random

import pytest
from building import run
from exported import ATT, BINARIES, READERS, by_pynini, by_us, compiled, with_analyzer
from morphc import export
from morphc.automata.graph import Graph

FLAGS = [
    f"@{operation}.{feature}{value}@"
    for feature in "FG"
    for operation, values in {
        "P": "xy",
        "N": "xy",
        "U": "xy",
        "R": "xy ",
        "D": "xy ",
        "C": " ",
    }.items()
    for value in (f".{each}".rstrip(". ") for each in values)
]
WORDS = ["".join(letters) for letters in product("abcde", repeat=3)]


def flagged(flag, letters, continuation=None):
    return (flag, *letters), (flag, *letters), continuation


def random_grammar(seed):
    random = Random(seed)
    setters = [flag for flag in FLAGS if flag[1] in "PNU"]
    lexicons = {"Root": (setters, "B"), "B": (FLAGS, "C"), "C": (FLAGS, None)}
    return compiled(
        **{
            name: [flagged(random.choice(flags), letter, following) for letter in "abcde"]
            for name, (flags, following) in lexicons.items()
        }
    ).load()


def agreeing(features):
    """Each feature is set and tested later, so every mixture of them needs its own states."""
    steps = [(operation, f"F{n}") for operation in "PR" for n in range(features)]
    names = ["Root", *(f"L{n}" for n in range(1, len(steps))), None]
    return compiled(
        **{
            names[n]: [flagged(f"@{operation}.{feature}.{v}@", v, names[n + 1]) for v in "ab"]
            for n, (operation, feature) in enumerate(steps)
        }
    )


@pytest.mark.parametrize("seed", range(40))
def test_elimination_keeps_just_the_words_that_lookup_allows(seed, tmp_path):
    grammar = random_grammar(seed)
    expected = by_us(grammar, WORDS)
    assert by_pynini(grammar, WORDS, tmp_path) == expected
    assert {form for _, form in export.FullForms(grammar).pairs()} == set(expected)


@pytest.mark.parametrize("reader", [*BINARIES, ATT])
@pytest.mark.parametrize("eliminate", [False, True])
def test_the_other_formats_agree_with_flags_or_without(reader, eliminate, tmp_path):
    grammar = random_grammar(1)
    expected = by_us(grammar, WORDS)
    assert 0 < len(expected) < len(WORDS)
    assert reader(grammar, WORDS, tmp_path, eliminate_flags=eliminate) == expected
    assert (b"@P." in export.to_hfst(grammar, eliminate_flags=eliminate)) != eliminate
    assert ("@P." in "".join(export.att_lines(grammar, eliminate_flags=eliminate))) != eliminate


@pytest.mark.parametrize("reader", READERS)
def test_a_cycle_that_flags_bound(reader, tmp_path):
    once = ("@D.Un@", "@P.Un.yes@", "u", "n")
    grammar = compiled(Root=[(once, once, "Root"), ("do", "do")]).load()
    assert reader(grammar, ["do", "undo", "unundo"], tmp_path) == {"do": {"do"}, "undo": {"undo"}}
    forms = export.FullForms(grammar)
    assert (forms.infinite, list(forms.pairs())) == (False, [("do", "do"), ("undo", "undo")])


@pytest.mark.parametrize("reader", READERS)
def test_every_run_of_three_operations_on_a_feature(reader, tmp_path):
    flags = dict(zip("abcdefghijklm", FLAGS, strict=False))
    chain = {"Root": "B", "B": "C", "C": None}
    grammar = compiled(
        **{name: [flagged(flags[c], c, chain[name]) for c in flags] for name in chain}
    ).load()
    words = ["".join(letters) for letters in product(flags, repeat=3)]
    assert reader(grammar, words, tmp_path) == by_us(grammar, words)


def by_arcs(arcs, finals):
    """An analyser from (source, input, output, target)."""
    symbols = ["@P.F.x@", "@U.F.x@", "@R.F.x@", "@D.F.x@", *"abc"]
    grammar = compiled(Root=[flagged(symbol, "a") for symbol in symbols]).load()
    numbers = {**grammar.facts.symbol_numbers, "": 0}
    source, input, output, target = zip(*arcs, strict=True)
    sides = ([numbers[symbol] for symbol in side] for side in (input, output))
    final = [state in finals for state in range(max(target) + 1)]
    return with_analyzer(grammar, Graph.of(0, final, source, *sides, target))


@pytest.mark.parametrize("reader", READERS)
def test_a_flag_counts_on_the_side_that_is_read(reader, tmp_path):
    arcs = [(0, "@P.F.x@", "c", 1), (1, "@R.F.x@", "", 2), (1, "@D.F.x@", "@R.F.x@", 3)]
    grammar = by_arcs([*arcs, (2, "a", "@D.F.x@", 4), (3, "b", "b", 4)], {4})
    assert reader(grammar, ["a", "b"], tmp_path) == {"a": {"c"}}
    assert list(export.FullForms(grammar).pairs()) == [("c", "a")]


@pytest.mark.parametrize("reader", [*BINARIES, by_pynini])
def test_cycles_of_flags_and_of_empty_arcs(reader, tmp_path):
    cycles = [(0, "@U.F.x@", "@U.F.x@", 0), (0, "@P.F.x@", "@P.F.x@", 0), (2, "", "", 2)]
    grammar = by_arcs([*cycles, (0, "a", "b", 1), (1, "@R.F.x@", "@R.F.x@", 2)], {2})
    assert reader(grammar, ["a", "b"], tmp_path) == {"a": {"b"}}
    assert list(export.FullForms(grammar).pairs()) == [("b", "a")]


def test_more_features_than_a_machine_word_has_bits(tmp_path):
    letters = [chr(0x4E00 + n) for n in range(70)]
    grammar = compiled(
        Root=[flagged(f"@P.F{n}.x@", letter, "Again") for n, letter in enumerate(letters)],
        Again=[flagged(f"@R.F{n}@", letter) for n, letter in enumerate(letters)],
    ).load()
    words = [a + b for a in letters[::3] for b in letters[::3]]
    assert set(by_pynini(grammar, words, tmp_path)) == {letter * 2 for letter in letters[::3]}


def test_elimination_past_the_budget_is_refused(tmp_path):
    (tmp_path / "g.mfst").write_bytes(agreeing(8).data)
    command = "morphc", "export", "-g", "g.mfst", "-o", "out", "--max-states"
    for format in ["openfst"], ["foma", "--eliminate-flags"]:
        result = run(*command, 500, "--format", *format, cwd=tmp_path)
        assert result.returncode == 1
        assert "the budget of 500 states; --max-states raises it" in result.stderr
        assert [path.name for path in tmp_path.iterdir()] == ["g.mfst"]
    assert run(*command, 500, "--format", "hfst", cwd=tmp_path).returncode == 0
    assert run(*command, 5000, "--format", "openfst", cwd=tmp_path).returncode == 0
