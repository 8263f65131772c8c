"""A tagger's rules: compiling them, and what they do."""

from functools import cache

import morphc
import pytest
from building import load, run, shown

import fstlib
from fstlib.tagging import Model, Tagger

GRAMMAR = """
lexicon Root
    the+Det : the
    to+Part : to
    very+Adv : very
    old+Adj : old
    is+Verb+3sg : is
    .+Punct : .
    -> Both
lexicon Both -> Class
    spy
    run
    walk
lexicon Class
    +Noun+Sg : 0
    +Noun+Pl : s
    +Verb+Inf : 0 weight 1
    +Verb+3sg : s weight 1
facts
    tagset upos +Det = DET
    tagset upos +Noun = NOUN
    tagset upos +Verb = VERB
    tagset upos +Adj = ADJ
    tagset ud +Pl = Number=Plur
    tagset xpos +Det = DT
    tagset xpos +Part = TO
    tagset xpos +Adv = RB
    tagset xpos +Adj = JJ
    tagset xpos +Punct = .
    tagset xpos +Sg = NN
    tagset xpos +Pl = NNS
    tagset xpos +Inf = VB
    tagset xpos +3sg = VBZ
"""


@cache
def grammar():
    return load(GRAMMAR)


def compiled(text, morphology=None):
    return morphc.compile_rules(morphc.Source("test.rules", text), morphology or grammar())


def tags(rules, sentence):
    tagger = Tagger(grammar(), rules=compiled(rules))
    return " ".join(token.xpos for token in tagger.tag(sentence.split()))


@pytest.mark.parametrize(
    ("rules", "sentence", "expected"),
    [
        ("? VBZ -> not NNS", "runs is", "VBZ VBZ"),
        ("? VBZ → not NNS", "runs the", "NNS DT"),
        ("? VBZ -> not NNS", "runs walks", "NNS NNS"),  # the context is still ambiguous
        ("? maybe VBZ -> not NNS", "runs walks", "VBZ NNS"),
        ("TO ? -> VB", "to run to the run", "TO VB TO DT NN"),
        ("TO RB* ? -> Verb", "to very very run", "TO RB RB VB"),
        ("TO (RB) ? -> +Inf", "to very run to very very run", "TO RB VB TO RB RB NN"),
        ("TO _ ? -> VERB", "to run run", "TO NN VB"),
        (".#. ? -> VERB", "run run", "VB NN"),
        ("? .#. -> VERB", "run run", "NN VB"),
        ('? xpos="." .#. -> VERB', "run . run .", "NN . VB ."),
        ("? _* VBZ -> VERB", "run the old is run", "VB DT JJ VBZ NN"),
        ("!{DT, JJ} ? -> VERB", "the run old run to run", "DT NN JJ NN TO VB"),
        ('"To" ?&"run" -> VB  # a word has no case', "to Run to spy", "TO VB TO NN"),
        ("?&lemma=spy -> VERB", "spys runs", "VBZ NNS"),
        ("?&suffix=s&shape=capital -> VERB", "Spys runs Run", "VBZ NNS NN"),
        (
            "set Opener = {TO, RB}\n\nOpener ? -> not NOUN&!Number=Plur",
            "to run to runs",
            "TO VB TO NNS",
        ),
        ("NNS ? -> not NOUN\nDT ? -> NOUN", "the spys run", "DT NNS VB"),  # until nothing changes
        ("? -> not NOUN\n? -> not VERB", "run", "VB"),  # never the last
        ("? -> DT", "run", "NN"),
        ("NN ? -> VB instead of NN", "run run run", "NN VB VB"),  # all places are found first
        ("? -> not VB\nNN ? -> VB instead of NN", "run run", "NN NN"),
    ],
)
def test_a_rule_decides_by_context(rules, sentence, expected):
    assert tags(rules, sentence) == expected


def test_changes_back_and_forth_take_no_more_than_their_number():
    assert tags("? -> VB instead of NN\n? -> NN instead of VB\n" * 60, "run run") == "NN NN"


def test_a_long_context_takes_no_backtracking():
    assert tags(f"? {'_* ' * 30} DT -> VERB", "run " * 200) == " ".join(["NN"] * 200)


@pytest.mark.parametrize("method", ["crf", "hmm", "brill", "rules"])
def test_rules_overrule_each_method(method):
    en, words = fstlib.load("en"), ["The", "spies", "ran", "."]
    assert Tagger(en, method=method).tag(words)[1].xpos == "NNS"
    token = Tagger(en, method=method, rules=compiled("DT ? -> not NNS", en)).tag(words)[1]
    assert (token.xpos, token.analysis) == ("VBZ", "spy+Verb+Pres+3sg")


def test_turkish_rules_use_the_tags_of_analyses():
    tr = fstlib.load("tr")
    for rules, case in ("? -> Acc", "Acc"), ("Case=Gen ? -> +P3sg", "Nom"):
        tagger = Tagger(tr, rules=compiled(rules, tr))
        assert tagger.tag(["Ali'nin", "evi", "yandı"])[1].features["Case"] == case


def test_every_error_is_reported_with_its_place():
    text = "? VBX -> not NNS\nDT -> NN\n? -> NN&VB\nDT .#. ? -> NN\n"
    text += "? -> Number=Dual\nset DT = NN\n? -> _"
    with pytest.raises(morphc.CompileError) as raised:
        compiled(text)
    assert shown(raised.value.diagnostics) == [
        "test.rules:1 no tag or set is named `VBX`",
        "test.rules:2 `->` is not understood here",
        "test.rules:3 no reading can pass this",
        "test.rules:4 nothing stands beyond the edge of a sentence",
        "test.rules:5 no reading has `Number=Dual`",
        "test.rules:6 `DT` already names a set or a tag",
        "test.rules:7 every reading passes this, so the rule does nothing",
    ]
    assert "did you mean `VB" in raised.value.diagnostics[0].label


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "there is no rule here"),
        (f"? {'_ ' * 33} -> NN", "MAX_PLACES"),
        (f"? -> {'{' * 300}NN{'}' * 300}", "MAX_NESTING"),
        ("? -> " + "&".join(f"{{prefix=a{n}, suffix=a{n}}}" for n in range(14)), "MAX_CHOICES"),
    ],
)
def test_a_limit_is_named(text, message):
    with pytest.raises(morphc.CompileError, match=message):
        compiled(text)


def test_rules_for_other_tags_are_refused():
    with pytest.raises(fstlib.UnsupportedError, match="tests `xpos=NNS`"):
        Tagger(fstlib.load("tr"), rules=compiled("? -> NNS"))


def test_brills_rules_can_be_printed_edited_and_compiled(tmp_path):
    text = run("morph", "model", "en", "--method", "brill", "--rules").stdout
    en = fstlib.load("en")
    learnt = Tagger(en, method="brill").model.rules()
    assert len(learnt) > 100 and compiled(text, en).rules() == learnt
    (tmp_path / "mine.rules").write_text(text + '"we" ? -> NOUN&NN instead of VBP\n', "utf-8-sig")
    assert run("morphc", "rules", "-g", "en", "mine.rules", cwd=tmp_path).returncode == 0
    assert len(Model.open(tmp_path / "mine.mrules").rules()) == len(learnt) + 1
    arguments = "tag", "-g", "en", "--method", "brill", "--format", "tagged"
    assert "walk/VBP" in run("morph", *arguments, input="We walk.").stdout
    edited = run("morph", *arguments, "--rules", tmp_path / "mine.mrules", input="We walk.")
    assert "walk/NN" in edited.stdout
    source = run("morph", *arguments, "--rules", tmp_path / "mine.rules")
    assert source.returncode == 1 and "`morphc rules` compiles rules" in source.stderr
