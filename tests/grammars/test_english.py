"""The shipped English grammar. Its rules have their own tests, inline."""

import csv
from pathlib import Path

import morphc
import pytest

import fstlib

with (Path(__file__).parent / "english-forms.tsv").open(encoding="utf-8") as file:
    FORMS = list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module")
def en():
    return fstlib.load("en")


@pytest.mark.parametrize("row", FORMS, ids=lambda row: row["analysis"])
def test_listed_form(en, row):
    assert row["form"] in en.generate(row["analysis"])
    assert row["analysis"] in en.analyze(row["form"])
    if row["wrong form"]:
        assert row["wrong form"] not in en.generate(row["analysis"])
        assert row["analysis"] not in en.analyze(row["wrong form"])


@pytest.mark.parametrize(
    ("word", "analyses"),
    [
        ("spies", {"spy+Noun+Pl", "spy+Verb+Pres+3sg"}),
        ("foxes", {"fox+Noun+Pl", "fox+Verb+Pres+3sg"}),
        ("travelling", {"travel+Verb+Prog", "travelling+Adj", "travelling+Noun+Sg"}),
        ("moved", {"move+Verb+PastBoth+123SP", "moved+Adj"}),
    ],
)
def test_analyses_of_the_lecture(en, word, analyses):
    assert set(en.analyze(word)) == analyses


@pytest.mark.parametrize(
    ("analysis", "forms"),
    [
        ("photo+Noun+Pl", {"photos"}),
        ("monarch+Noun+Pl", {"monarchs"}),
        ("hypothesis+Noun+Pl", {"hypotheses"}),
        ("alumnus+Noun+Pl", {"alumni"}),
        ("index+Noun+Pl", {"indexes", "indices"}),
        ("clansman+Noun+Pl", {"clansmen"}),
        ("Englishwoman+Noun+Pl", {"Englishwomen"}),
        ("German+Noun+Pl", {"Germans"}),
        ("news+Noun+Pl", set()),
        ("scissors+Noun+Sg", set()),
        ("wife+Noun+Pl+Poss", {"wives'"}),
        ("visit+Verb+Prog", {"visiting"}),
        ("admit+Verb+Prog", {"admitting"}),
        ("singe+Verb+Prog", {"singeing"}),
        ("veto+Verb+Pres+3sg", {"vetoes"}),
        ("overrun+Verb+Prog", {"overrunning"}),
        ("overtake+Verb+PastPart", {"overtaken"}),
        ("burn+Verb+PastBoth+123SP", {"burned", "burnt"}),
        ("cancel+Verb+PastBoth+123SP", {"canceled", "cancelled"}),
        ("control+Verb+PastBoth+123SP", {"controlled"}),
        ("be+Verb+Prog", {"being"}),
        ("free+Adj+Comp", {"freer"}),
        ("unhappy+Adj+Sup", {"unhappiest"}),
        ("expensive+Adj+Comp", set()),
        ("early+Adv+Comp", {"earlier"}),
        ("happy+Adj^DB+Noun+Ness+Pl", {"happinesses"}),
        ("gentle+Adj^DB+Adv+Ly", {"gently"}),
        ("heroic+Adj^DB+Adv+Ly", {"heroically"}),
        ("run+Verb^DB+Noun+Agt+Sg", {"runner"}),
        ("manage+Verb^DB+Adj+Able", {"manageable"}),
        ("legal+Adj^DB+Verb+Ize+Inf", {"legalize", "legalise"}),
        ("remap+Verb+Prog", {"remapping"}),
        ("unhide+Verb+PastPart", {"unhidden"}),
        ("unexpensive+Adj+Comp", set()),
    ],
)
def test_generation(en, analysis, forms):
    assert set(en.generate(analysis)) == forms


@pytest.mark.parametrize(
    ("variant", "analysis"),
    [
        ("focussing", "focus+Verb+Prog"),
        ("busses", "bus+Noun+Pl"),
        ("walkin'", "walk+Verb+Prog"),
        ("canada", "Canada+Prop+Sg"),
        ("thru", "through+Prep"),
        ("wo", "will+Aux+Modal"),
    ],
)
def test_a_variant_is_analysed_and_not_generated(en, variant, analysis):
    assert analysis in en.analyze(variant)
    assert variant not in en.generate(analysis)


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("singing", "sing"),
        ("dying", "die"),
        ("scared", "scare"),
        ("hated", "hate"),
        ("coding", "code"),
        ("wedding", "wedding"),
        ("kindness", "kindness"),
        ("rewrote", "rewrite"),
        ("US", "US"),
        ("Sept.", "September"),
        ("1,200", "1200"),
        ("was", "be"),
        ("his", "his"),
        ("things", "thing"),
        ("teeth", "tooth"),
        ("saw", "see"),
        ("ground", "ground"),
        ("older", "old"),
        ("n't", "not"),
    ],
)
def test_first_lemma(en, word, lemma):
    assert en.analyze(word)[0].lemma == lemma


@pytest.mark.parametrize(
    ("word", "analysis"),
    [
        ("London's", "London+Prop+Sg+Poss"),
        ("US", "US+Prop+Sg"),
        ("I’m", "I+Pron+Pers+Nom+1sg+Be"),
        ("Shouldn't", "should+Aux+Modal+Not"),
        ("'s", "be+Aux+Pres+3sg+Clitic"),
        ("3.14", "3.14+Num+Card"),
        ("102nd", "102nd+Adj+Ord"),
        ("...", "...+Punct"),
    ],
)
def test_words_of_running_text(en, word, analysis):
    assert analysis in en.analyze(word)


@pytest.mark.parametrize(
    ("word", "analysis"),
    [
        ("wugs", "wug+Noun+Pl"),
        ("wugged", "wug+Verb+PastBoth+123SP"),
        ("glorpies", "glorpy+Noun+Pl"),
        ("zorbulating", "zorbulate+Verb+Prog"),
        ("flurbly", "flurbly+Adv"),
        ("Zorblatt", "Zorblatt+Prop+Sg"),
    ],
)
def test_first_guess(en, word, analysis):
    assert en.analyze(word) == []
    first = en.analyze(word, guess=True)[0]
    assert first == analysis
    assert first.guessed


@pytest.mark.parametrize(
    ("analysis", "form"),
    [
        ("backblab+Verb+Prog", "backblabbing"),
        ("outswim+Verb+PastPart", "outswum"),
        ("Zorbanize+Verb+Prog", "Zorbanizing"),
    ],
)
def test_first_guessed_form(en, analysis, form):
    assert en.generate(analysis, guess=True)[0] == form


@pytest.mark.parametrize(
    ("word", "kind"), [("every", "Tot"), ("nothing", "Neg"), ("some", "Ind"), ("then", "Dem")]
)
def test_pronoun_type(en, word, kind):
    assert en.analyze(word)[0].features["PronType"] == kind


def test_features(en):
    assert en.analyze("sings")[0].features == {
        "Mood": "Ind",
        "Number": "Sing",
        "Person": "3",
        "Tense": "Pres",
        "VerbForm": "Fin",
    }


def test_conjugation(en):
    assert {form for _, form in en.conjugate("go")} == {"go", "goes", "going", "went", "gone"}


def test_a_user_adds_stems_and_the_rules_spell_them(tmp_path):
    source = tmp_path / "mine.morph"
    source.write_text(
        "include en\n"
        "lexicon Nouns\n    blorch\n"
        "lexicon Verbs\n    wug\n"
        "lexicon Adjectives\n    glorpy\n    glorpful\n"
    )
    build = morphc.build(source)
    mine = build.load()
    assert build.warnings == ()
    assert mine.generate("blorch+Noun+Pl") == ["blorches"]
    assert mine.generate("wug+Verb+Prog") == ["wugging"]
    assert mine.generate("glorpy+Adj+Comp") == ["glorpier"]
    assert mine.generate("glorpful+Adj+Comp") == []
