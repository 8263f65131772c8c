"""Why an item works, and why one does not."""

import json

import morphc
import pytest
from building import ROOT, draft, run
from morphc.workbench import Project
from morphc.workbench.telling import as_data, as_text
from morphc.workbench.why import why

OWN = """a.morph: default +:0
rewrite "degemination" after
    t t -> t / _ .#.
rule "voicing"
    p:b <=> _ +:? a
rule "no pt"
    t /<= p +:? _
rule "glide"
    0:y <=> a +:? _ a
forbid +Mass ... +Pl
lexicon Root -> End
    kap+N : kap
    da+N : da
    at+N : at
    su+Mass : su
    kap+N : kapp -> Bare analysis-only
lexicon End
    +Dat : +a
    +Pl : +t
lexicon Bare
    +Old : 0
"""
LEXC = """a.lexc: Multichar_Symbols +N +Pl +Old {A} @P.X.Y@ @R.X.Y@
LEXICON Root
ev+N:ev End ;
@P.X.Y@at+N:@P.X.Y@at End ;
LEXICON End
+Pl:l{A}r # ;
@R.X.Y@+Old:@R.X.Y@x # ;
"""
TWOLC = 'a.twol: Alphabet a e l r t v x {A}:a {A}:e ;\nRules\n"front"\n{A}:e <=> e ?* _ ;'.replace(
    "{A}", "%{A%}"
)
MISMATCH = "allows `p:b` only in its context, and to its right expects `a:a`, but finds `t:t`"
LEXD = "a.lexd: PATTERNS\nNoun [<pl>:l{A}r]\nLEXICON Noun\nev\nat\n"


def ask(item, *texts, form=None):
    return as_data(why(draft(*texts), item, form))


def rows(reading):
    return {
        level["name"]: " ".join(cell or "." for cell in level["cells"])
        for level in reading["levels"]
    }


def obstacle(data):
    first = data["misses"][0]["obstacles"][0]
    return (
        first["title"],
        first["place"] and first["place"]["line"],
        first["column"],
        first["wanted"],
    )


def test_a_word_gets_its_entries_levels_and_causes():
    (reading,) = ask("Kaba", OWN)["readings"]
    assert rows(reading) == {
        "analysis": "k a p +N +Dat .",
        "lexical": "k a p . + a",
        "surface": "k a b . . a",
    }
    assert [(e["lexicon"], e["place"]["line"]) for e in reading["entries"]] == [
        ("Root", 12),
        ("End", 18),
    ]
    assert reading["entry_of_column"] == [0, 0, 0, 0, 1, 1]
    assert [
        (c["pair"], c["causes"][0]["title"], c["causes"][0]["place"]["line"])
        for c in reading["changes"]
    ] == [
        ("p:b", 'rule "voicing"', 4),
        ("+:0", "default", 1),
    ]


def test_every_step_that_changes_the_word_has_a_level():
    (reading,) = ask("at+N+Pl", OWN)["readings"]
    assert (reading["word"], list(rows(reading))[2:]) == (
        "at",
        ["after the two-level rules", "surface"],
    )
    assert reading["changes"][-1]["causes"][0]["title"] == 'rewrite "degemination"'
    (reading,) = ask("daya", OWN)["readings"]
    assert ("0:y", 'rule "glide"') in [
        (c["pair"], c["causes"][0]["title"]) for c in reading["changes"]
    ]


@pytest.mark.parametrize(
    ("item", "form", "expected"),
    [
        ("kapa", None, ('rule "voicing"', 4, 2, "wants `p:b` here, and not `p:p`")),
        (
            "kabt",
            None,
            ('rule "voicing"', 4, 2, MISMATCH),
        ),
        ("daa", None, ('rule "glide"', 8, 4, "wants `0:y` inserted here")),
        ("kap+N+Dat", "kapa", ('rule "voicing"', 4, 2, "wants `p:b` here, and not `p:p`")),
        (
            "kap+N+Dat",
            "kafa",
            ("no rule", None, None, "could make `kafa` of this, since no possible pairs spell it"),
        ),
        ("sut", None, ("`forbid`", 10, None, "removes this analysis")),
        ("su+Mass+Pl", None, ("`forbid`", 10, None, "removes this analysis")),
        ("att", None, ('rewrite "degemination"', 3, None, "changes this")),
        ("kap+N+Old", None, ("this entry", 16, None, "is analysis-only")),
    ],
)
def test_what_stops_an_item_is_named_with_its_place(item, form, expected):
    assert obstacle(ask(item, OWN, form=form)) == expected


def test_a_lost_word_gets_each_way_in_which_it_fails():
    assert {miss["obstacles"][0]["wanted"] for miss in ask("kap+N+Pl", OWN)["misses"]} == {
        "forbids `t:t` here",
        MISMATCH,
    }


def test_where_no_lexical_form_fits_the_lexicon_says_how_far_it_got():
    data = ask("kap+N+Dta", OWN)
    assert (data["progress"]["read"], data["progress"]["following"]) == (
        "kap+N",
        ["+Dat", "+Pl", "+Old"],
    )
    assert "Did you mean `+Dat`?" in as_text(data)
    data = ask("ato", OWN)
    assert (data["progress"]["read"], data["progress"]["may_end"]) == ("at", True)
    assert data["neighbours"][0]["word"] in ("at", "ata")
    assert "No word starts with `猫`" in as_text(ask("猫猫猫", OWN))


@pytest.mark.parametrize("lexicon", [LEXC, LEXD])
def test_hfsts_formats(lexicon):
    assert obstacle(ask("evlar", lexicon, TWOLC))[:2] == ('rule "front"', 3)
    (reading,) = ask("evler", lexicon, TWOLC)["readings"]
    assert "ev" in [entry["place"]["text"][:2] for entry in reading["entries"]]
    assert [(c["pair"], c["causes"][0]["title"]) for c in reading["changes"]] == [
        ("{A}:e", 'rule "front"')
    ]


def test_flags_filters_and_layers():
    flag = "the flag `@R.X.Y@`", 7, 3, "fails, as no flag has set it"
    assert obstacle(ask("evx", LEXC, TWOLC)) == obstacle(ask("ev+N+Old", LEXC, TWOLC)) == flag
    assert ask("atx", LEXC, TWOLC)["works"]
    assert obstacle(ask("atx", 'f.regex: ~$"+Old"', LEXC, TWOLC))[0] == "the filter"
    assert obstacle(ask("at+N+Old", LEXC, TWOLC, "s.regex: ~$x"))[::3] == (
        "s.regex",
        "lets nothing of this through",
    )
    lacking = "a.twol: Alphabet l:e %{A%}:a ; Rules"
    assert obstacle(ask("ev+N+Pl", LEXC, lacking))[3] == "has no pair with `e` as its lexical side"


def test_a_lexical_form_is_explained_whether_or_not_the_lexicon_has_it():
    assert [r["analysis"] for r in ask("kap+a", OWN)["readings"]] == ["kap+N+Dat"]
    assert [r["word"] for r in ask("zip+a", OWN)["readings"]] == ["ziba"]
    assert obstacle(ask("zip+a", OWN, form="zipa"))[0] == 'rule "voicing"'
    assert [r["word"] for r in ask("evl{A}r", LEXC, TWOLC)["readings"]] == ["evler"]


def test_a_clash_is_no_reading():
    data = ask("kap+N+Dat", OWN, 'b.morph: rule "rival"\n    p:v <=> a _ +:?\n')
    assert not data["works"]
    assert obstacle(data)[3].startswith('clashes with rule "rival"')


def test_a_grammar_with_no_word():
    assert "No word starts with `a`" in as_text(ask("a", "a.lexc: LEXICON Root\na Nope ;"))


def test_rules_without_a_lexicon():
    assert (
        ask("kap+a", 'a.morph: default +:0\nrule "v"\n    p:b <=> _ +:? a\n')["readings"][0]["word"]
        == "kaba"
    )


def test_a_grammar_that_cannot_be_read_gives_its_errors():
    with pytest.raises(morphc.CompileError, match="no lexicon is named `Nope`"):
        ask("a", "a.morph: lexicon Root\n    a -> Nope\n")


def test_turkish_points_at_the_voicing_rule():
    turkish = Project(ROOT / "grammars" / "tr").draft()
    data = as_data(why(turkish, "kitapı"))
    assert obstacle(data)[0] == 'rule "voicing of p and ç"'
    assert (data["misses"][0]["instead"], obstacle(data)[2]) == (["kitabı"], 4)
    for word in "Ankara'ya", "gelemeyecekmişsiniz", "yüzü":
        found = [reading.analysis for reading in why(turkish, word).readings]
        assert sorted(found) == sorted(turkish.narrowed([word]).analyze(word, exact=True))


def test_the_command_prints_json_and_keeps_text_as_text(tmp_path):
    (tmp_path / "a.morph").write_text(OWN.split(": ", 1)[1])
    result = run("morphc", "why", "a.morph", "kapa", "--json", cwd=tmp_path)
    assert json.loads(result.stdout)["misses"][0]["instead"] == ["kaba"]
    assert "\x1b" not in run("morphc", "why", "a.morph", "\x1b[2Jx", cwd=tmp_path).stdout
