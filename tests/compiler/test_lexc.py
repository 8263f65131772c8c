"""Lexicons in lexc: what they give, and the slips that HFST lets through."""

import morphc
import pytest
from building import files, pairs, refusals, run, shown

import fstlib

ROOT = "a.lexc: LEXICON Root\n"
NOUNS = """a.lexc: Multichar_Symbols %<n%> %<pl%> %{A%} sh
LEXICON Root
Nouns ;
LEXICON Nouns
ev Number ;
kash:kash Number ; ! Dir/LR
%!Dir/LR Number ; ! a marker counts in a comment only
LEXICON Number
%<n%>:0 # ;
%<n%>%<pl%>:%>l%{A%}r # ;
"""
RULES = "a.twol: Alphabet e v k a sh l r D i R L %>:0 %{A%}:e ;\nRules\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a%:b:%;%%%  # ;", ["a:b:;% "]),
        ("a B\n; LEXICON B b #;", ["ab:ab"]),
        ('a # "a gloss; with a semicolon" ;', ["a:a"]),
        ("@0@a@ZERO@ # ;", ["a0:a0"]),
        ("< [a|b] c^2 0:{de} > # ;", ["acc:accde", "bcc:bccde"]),
        ("ENDS # ;\nEND\nwhatever", ["ENDS:ENDS"]),
    ],
)
def test_entries(text, expected):
    assert pairs(files(ROOT + text)) == expected


def test_several_files_are_one_lexicon_with_symbols_and_definitions():
    head = "a.lexc: Multichar_Symbols +N a0\nDefinitions\nV = a | e ; ! vowels\nW = V V ;\n"
    built = files(
        head, "b.lexc: LEXICON Root\n< W - {aa} > N ;\n", "c.lexc: a0 N ;\nLEXICON N\n+N:0 # ;"
    )
    assert pairs(built) == ["a0+N:a0", "ae+N:ae", "ea+N:ea", "ee+N:ee"]
    assert built.load().analyze("ee")[0].tags == ("N",)


def test_weights_add_up_and_may_be_negative():
    text = 'x:a B "weight: 5" ;\ny:ab # "weight: 1.5" ;\nLEXICON B\nb # "weight: -4" ;'
    grammar = files(ROOT + text).load()
    assert [(a, a.weight) for a in grammar.analyze("ab")] == [("xb", 1), ("y", 1.5)]
    assert grammar.lemmatize("ab") == grammar.stem("ab") == "xb"


def test_flags_are_obeyed_and_hidden_even_on_a_cycle():
    built = files(
        "a.lexc: Multichar_Symbols @P.X.A@ @P.X.B@ @R.X.A@ @D.X@\nLEXICON Root\n"
        "@P.X.B@ Root ;\n@P.X.A@ Root ;\n@R.X.A@a # ;\n@D.X@b # ;\n@R.X.A@@D.X@c # ;"
    )
    assert [built.load().analyze(word) for word in "abc"] == [["a"], ["b"], []]
    assert not built.warnings


def test_a_cycle_that_reads_nothing_is_built_and_not_gone_round():
    built = files(ROOT + '0 Root "weight: 1" ;\n0 Root "weight: 2" ;\nx:0 Root ;\na # ;')
    assert built.load().analyze("a") == ["a"] == built.load().generate("xxa")
    assert shown(built.warnings) == [
        "a.lexc:4 a cycle may give a word endless analyses, as in `a` (xa)"
    ]


def test_a_longer_letter_is_no_tag_and_may_be_spelt_out():
    built = files(
        "a.lexc: Multichar_Symbols sh +N\nLEXICON Root\nship N ;\nmis H ;\n"
        "LEXICON H\nhap N ;\nLEXICON N\n+N:0 # ;"
    )
    grammar = built.load()
    assert [grammar.lemmatize(word) for word in ("ship", "mishap")] == ["ship", "mishap"]
    assert list(grammar.paradigm("ship")) == [("ship+N", "ship")]
    assert shown(built.warnings) == [
        "a.lexc:3 `sh` is one symbol, and in some words it is separate letters"
    ]


def test_a_mark_that_a_suffix_adds_is_found_in_a_composed_word():
    grammar = files(ROOT + "ba T ;\nbg T ;\nLEXICON T\nx:\u0303 # ;").load()
    assert [grammar.analyze(word) for word in ("bã", "ba\u0303", "bg\u0303")] == [
        ["bax"],
        ["bax"],
        ["bgx"],
    ]


def test_entries_are_left_out_by_a_marker_and_cut_at_a_boundary():
    grammar = files(NOUNS, RULES, without=["Dir/LR"], boundaries=[">"]).load()
    assert grammar.analyze("kashler") == [] != files(NOUNS, RULES).load().analyze("kashler")
    assert grammar.analyze("!Dir/LR") == ["!Dir/LR<n>"]
    assert grammar.segment("evler") == [["ev", "ler"]]
    with pytest.raises(fstlib.UnsupportedError, match="--boundary"):
        files(NOUNS, RULES).load().segment("evler")
    assert "no comment has `Dir/XX`" in shown(files(NOUNS, RULES, without="Dir/XX").warnings)[0]


def test_facts_come_from_a_file_in_our_language():
    facts = "a.morph: facts\n    casing = I:ı İ:i\n"
    assert files(ROOT + "ılık # ;", facts).load().analyze("ILIK") == ["ılık"]
    assert "only facts and tests" in refusals(ROOT + "a # ;", "a.morph: lexicon Root\n    b\n")[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a # ;\nb Nuons ;",
            "3 no lexicon is named `Nuons`, so the words that lead to it are lost",
        ),
        ("a+Pl:a # ;", "2 `+Pl` is not declared, so it is several letters, in 1 place"),
        (
            "a%<n%>:a # ;\nb%<n%>:b # ;",
            "2 `<n>` is not declared, so it is several letters, in 2 places",
        ),
        ("a:%{A%} # ;", "2 `{A}` is not declared, so it is several letters, in 1 place"),
        ("@P.X.Y@a # ;", "2 `@P.X.Y@` is not declared, so it is no flag diacritic, in 1 place"),
        (
            "A\nB ;\nLEXICON A\na # ;\nLEXICON B\nb # ;",
            "2 `A` is read as the letters of a word, and not as a continuation",
        ),
        ('a # "x ; b # " ;', "2 a stray quote hides the end of this entry"),
        ("< Vowel > # ;", "2 `Vowel` is not defined, so it is one symbol"),
    ],
)
def test_a_slip_is_a_warning_and_with_strict_an_error(text, expected):
    assert (
        shown(files(ROOT + text).warnings)
        == refusals(ROOT + text, strict=True)
        == [f"a.lexc:{expected}"]
    )


def test_leaks_and_one_sided_flags_are_warnings():
    built = files("a.lexc: Multichar_Symbols {A} @P.X.Y@\nLEXICON Root\nb:b{A} # ;\n@P.X.Y@c:c # ;")
    assert shown(built.warnings) == [
        "a.lexc:3 `{A}` reaches the surface: `b{A}` (b) becomes `b{A}`",
        "a.lexc:4 `@P.X.Y@` is on one side only, so only one direction obeys it",
    ]


def test_many_warnings_of_a_kind_are_summarised():
    warnings = files(ROOT + "a # ;\n" + "".join(f"a L{n} ;\n" for n in range(500))).warnings
    assert len(warnings) == 3
    assert warnings[2].notes[0] == "497 more of this kind (undefined continuation):"
    assert warnings[2].notes[1].startswith("a.lexc:6:3: no lexicon is named `L3`")
    assert warnings[2].notes[-1] == "and 485 more"


def test_one_run_finds_every_syntax_error():
    text = 'a b c d ;\ncat" # ;\n< a # ;\n< a | > # ;\nx # "weight: y" ;\nLEXICON Root\nlast #'
    assert refusals(ROOT + text) == [
        "a.lexc:2 this entry is not understood",
        "a.lexc:3 this quote is never closed",
        "a.lexc:4 this `<` starts no whole regular expression",
        "a.lexc:5 this ends too early",
        "a.lexc:6 this weight is not understood",
        "a.lexc:7 lexicon `Root` is defined twice",
        "a.lexc:8 this entry does not end",
    ]
    assert refusals("a.lexc: a # ;") == ["a.lexc:1 this entry is in no lexicon"]
    assert "for itself" in refusals("a.lexc: Multichar_Symbols %<+%>\nLEXICON Root\n%<+%> # ;")[0]


def test_yaml_paradigms():
    tests = (
        "t.yaml: Tests:\n  nouns:\n    ev<n>: ev\n    ev<n><pl>: [evler, ~evlar]\n"
        "    kash<n><pl>: kashlar\n    kash<n>: ~kash\n    no<n>: [~no]\n"
    )
    built = files(NOUNS, RULES, tests, must_pass_tests=False)
    assert built.tests == 5
    assert shown(built.failures) == [
        "t.yaml:5 test failed: `kash<n><pl>` gives `kashler`",
        "t.yaml:6 test failed: `kash<n>` gives `kash`",
    ]
    assert refusals(NOUNS, "t.yaml: Tests:\n  a: [\n")[0].startswith("t.yaml:3 this is not YAML")
    assert refusals(NOUNS, "t.yaml: Config: {}") == ["t.yaml:1 this file has no `Tests`"]


def test_the_command_builds_files_as_people_save_them(tmp_path):
    for text, encoding in (NOUNS, "utf-8-sig"), (RULES, "utf-16"):
        name, content = text.split(": ", 1)
        (tmp_path / name.upper()).write_text(content, encoding, newline="\r\n")
    arguments = "A.LEXC", "A.TWOL", "--without", "Dir/LR", "-o", "a.mfst"
    assert run("morphc", "build", *arguments, cwd=tmp_path).returncode == 0
    assert fstlib.load(tmp_path / "a.mfst").analyze("evler") == ["ev<n><pl>"]
    with pytest.raises(morphc.CompileError, match="HFST's formats"):
        files("a.morph: lexicon Root\n    a\n", resolve=True)
