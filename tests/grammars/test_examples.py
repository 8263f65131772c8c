"""The teaching grammars."""

from pathlib import Path

import morphc
import pytest

EXAMPLES = Path(__file__).parents[2] / "grammars" / "examples"
WARNINGS = {"lecture-rules": 2, "operator-always": 1}

# What HFST 3.16's hfst-twolc makes of the same three rules. The lecture's form stands first.
LECTURE_FORMS = {
    "die+ing": "dying dieyng diyng dyeing dyeyng dyyng",
    "tie+ing": "tying tieyng tiyng tyeing tyeyng tyyng",
    "agree+ed": "agreed agrd agred",
    "dye+ed": "dyed did died dieed dyd",
    "hoe+ed": "hoed hod",
    "hoe+ing": "hoeing hoeyng hoing hoyng",
    "fox+s": "foxes",
    "kiss+s": "kisses kysses",
    "church+s": "churches",
    "spy+s": "spies spys",
}


def build(name):
    return morphc.build(EXAMPLES / f"{name}.morph")


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.morph")))
def test_example_passes_its_own_tests(name):
    result = build(name)
    assert result.tests >= 2
    assert result.failures == ()
    assert len(result.warnings) == WARNINGS.get(name, 0)


def test_lecture_rules_accept_its_pairs_and_overgenerate():
    rules = build("lecture-rules").load()
    assert {lexical: set(rules.generate(lexical)) for lexical in LECTURE_FORMS} == {
        lexical: set(forms.split()) for lexical, forms in LECTURE_FORMS.items()
    }


def test_warnings_say_why_the_lecture_rules_overgenerate():
    first, second = (warning.message for warning in build("lecture-rules").warnings)
    assert "no `=>` rule restricts `i:y`" in first
    assert "no `=>` rule restricts `e:0`" in second


def test_whole_grammar_has_exactly_the_right_forms():
    english = build("english").load()
    lemmas = ["agree", "die", "dye", "fox", "mouse", "spy"]
    assert sorted(pair for lemma in lemmas for pair in english.paradigm(lemma)) == [
        ("agree+Verb+PastBoth+123SP", "agreed"),
        ("agree+Verb+Prog", "agreeing"),
        ("die+Verb+PastBoth+123SP", "died"),
        ("die+Verb+Prog", "dying"),
        ("dye+Verb+PastBoth+123SP", "dyed"),
        ("dye+Verb+Prog", "dyeing"),
        ("fox+Noun+Pl", "foxes"),
        ("fox+Noun+Sg", "fox"),
        ("mouse+Noun+Pl", "mice"),
        ("spy+Noun+Pl", "spies"),
        ("spy+Noun+Sg", "spy"),
    ]


def test_staubecken_has_three_analyses():
    assert sorted(build("german-compounds").load().analyze("Staubecken")) == [
        "Stau+Noun+Common+Masc+Sg#Becken+Noun+Common+Neut+Pl+NomAccDatGen",
        "Stau+Noun+Common+Masc+Sg#Becken+Noun+Common+Neut+Sg+NomAccDat",
        "Staub+Noun+Common+Masc+Sg#Ecke+Noun+Common+Fem+Pl+NomAccDatGen",
    ]
