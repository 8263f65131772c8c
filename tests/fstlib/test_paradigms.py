"""Listing paradigms: finding the stem, the bounds, filters, formats and tables."""

import io
from itertools import islice

import pytest
import sample
from building import load
from morphc.export import FullForms

import fstlib


@pytest.fixture(scope="module")
def grammar():
    return load(sample.TEXT)


def forms(paradigm):
    return [form for _, form in paradigm]


def written(paradigm, format):
    output = io.BytesIO()
    paradigm.write_to(output, format)
    return output.getvalue().decode()


def test_a_derived_stem_is_conjugated_from_its_citation_form(grammar):
    paradigm = grammar.conjugate("geltmek")
    assert (paradigm.stems, paradigm.citation) == (["gel+Verb^DB+Verb+Caus"], "geltmek")
    assert forms(paradigm) == ["geltdim", "geltdi", "geltdi mi", "geltmek"]
    assert forms(grammar.conjugate("geltmek", voice="active", person="1sg")) == ["geltdim"]
    first = grammar.conjugate("geltmek", person="1sg")
    assert written(first, "unimorph") == "geltmek\tgeltdim\tV;1;SG;PST\n"


def test_an_unknown_verb_is_conjugated_by_its_shape_and_marked(grammar):
    for verb in "zelmek", "zel", "Zelmek":
        paradigm = grammar.conjugate(verb, person="1sg", voice="active")
        [(analysis, form)] = paradigm
        assert (analysis, form) == ("zel+Verb+Past+A1sg", "zeldim")
        assert paradigm.guessed and analysis.guessed
    assert not grammar.conjugate("zelmek", guess=False)
    assert not grammar.conjugate("gelmek").guessed


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"person": "1sg"}, ["geldim", "geltdim"]),
        ({"person": "A1sg, none", "voice": "Active"}, ["geldim", "gelmek"]),
        ({"person": "3sg", "voice": "causative"}, ["geltdi", "geltdi mi"]),
        ({"question": "yes"}, ["geldi mi", "geltdi mi"]),
        ({"question": "yes", "person": "1sg"}, []),
    ],
)
def test_choices_keep_some_forms(grammar, choices, expected):
    paradigm = grammar.conjugate("gel", **choices)
    assert bool(paradigm) == bool(expected)
    assert forms(paradigm) == expected


def test_a_wrong_choice_lists_the_right_ones(grammar):
    with pytest.raises(fstlib.InputError, match="choose from 3sg, 1sg, none"):
        grammar.conjugate("gel", person="2sg")
    with pytest.raises(fstlib.InputError, match="it has person, voice, question"):
        grammar.conjugate("gel", mood="x")


def test_formats(grammar):
    def one():
        return grammar.conjugate("gel", person="1sg", voice="active")

    assert written(one(), "tsv") == "gel+Verb+Past+A1sg\tgeldim\n"
    assert written(one(), "unimorph") == "gelmek\tgeldim\tV;1;SG;PST\n"
    assert written(one(), "json") == (
        '{"analysis": "gel+Verb+Past+A1sg", "form": "geldim", "guessed": false}\n'
    )


def test_tables_have_question_forms(grammar):
    [(table, cells)] = grammar.conjugate("gel").tables()
    assert (table.title, cells) == ("Past", [[["geldim"], []], [["geldi"], ["geldi mi"]]])
    assert grammar.paradigm("fox").tables() == []


def test_further_words_are_bounded_and_are_no_longer_lemmas():
    grammar = load("""
        lexicon Root
            a+X : a -> (Word)
            "a b"+X : c
        lexicon Word
            " " -> More
        lexicon More
            b -> (More)
    """)
    assert forms(grammar.paradigm("a")) == ["a", "a b", "a bb"]


def test_a_paradigm_has_inflection_within_its_bounds(grammar):
    forms = ["geldim", "geldi", "geldi mi", "geltdim", "geltdi", "geltdi mi", "geltmek", "gelmek"]
    for verb in "gel", "gelmek", "Gelmek", " GEL":
        assert [form for _, form in grammar.conjugate(verb)] == forms
    assert list(grammar.conjugate("fox")) == list(grammar.conjugate("geldi")) == []
    assert list(grammar.paradigm("fox", "Verb")) == list(grammar.paradigm("fo")) == []
    assert list(grammar.paradigm("1111")) == [("1111+Noun+Sg", "1111"), ("1111+Noun+Pl", "1111s")]
    guessed = [(form, analysis.guessed) for analysis, form in grammar.paradigm("猫猫x", guess=True)]
    assert guessed == [("猫猫x", True), ("猫猫xes", True)]
    with pytest.raises(fstlib.InputError, match="no tag `Adj`"):
        grammar.paradigm("fox", "Adj")


def test_a_loop_without_a_bound_still_ends():
    grammar = load("lexicon Root\n    a -> (More)\nlexicon More\n    +X : x -> (More)\n")
    assert [form for _, form in grammar.paradigm("a")] == ["a", "ax"]


def slots(count):
    text = "lexicon Root\n    a ->" + " Slot" * count + "\nlexicon Slot\n"
    return text + "    +X : x weight 1\n    +Y : ç\n    +Z : 0 weight 0.5\n    +Z : z\n"


def test_a_paradigm_is_lazy_and_has_no_limit():
    assert len(list(islice(load(slots(60)).paradigm("a"), 150_000))) == 150_000


def test_repeated_runs_of_a_paradigm_equal_the_slow_listing():
    grammar = load(slots(8) + "facts\n    repeat +Y = 3\n")
    slow = [(a, form, a.weight) for a, form in FullForms(grammar).pairs(99) if a.count("+Y") <= 3]
    assert [(a, form, a.weight) for a, form in grammar.paradigm("a")] == slow
    listing, output = grammar.paradigm("a"), io.BytesIO()
    next(listing)
    listing.write_to(output)
    assert output.getvalue().decode() == "".join(f"{a}\t{form}\n" for a, form, _ in slow[1:])
