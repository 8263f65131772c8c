"""xfst's expressions and scripts, and transducers that other programs compiled."""

import gzip
import subprocess

import morphc
import pynini
import pytest
from building import files, pairs, refusals
from exported import needs, output
from morphc.export import FullForms, att_lines, to_fst
from random_hfst import random_expression

WORDS = "a.lexc: Multichar_Symbols +N +Old\nLEXICON Root\ncat+N:cat # ;\nkat+N+Old:kat # ;\n"
ATT = "0\t1\ta\tb\n1\t2\t<n>\t@0@\t0.5\n1\t2\t@_SPACE_@\tc\n2\t1\n"


@pytest.mark.parametrize(
    ("expression", "given", "expected"),
    [
        ("a -> b || c _ , _ .#.", "caaa", "cbab"),
        ("a (->) b", "aa", "aa ab ba bb"),
        ("a -> b , b -> a", "abq", "baq"),
        ("a -> b || _ c ,, c -> d || a _", "ac", "bd"),
        ("a -> b // b _", "baa", "bbb"),
        ("a -> b \\\\ _ b", "aab", "bbb"),
        ("a a -> x", "aaa", "ax xa"),
        ("a+ @-> x", "aab", "xb"),
        ("a+ @> x", "aab", "xxb"),
        ("a a ->@ x", "aaa", "ax"),
        ("(a) @-> x", "a", "xx"),
        ("[..] -> %- || a _ a", "aaa", "a-a-a"),
        ("a+ @-> %[ ... %]", "baa", "b[aa]"),
        ("b <- a", "b", "a b"),
        ('"+N" -> 0', "x+N+", "x+"),
        ("[a => b _] .o. b -> c", "ba", "ca"),
        ("[a:x .P. ?]*", "ab", "xb"),
        ("[a:x | a:y] .O. x", "a", "x"),
        ("{ab}.r .x. {xyz} | ~$a:0", "ba", None),
        ("`[a b a, a, x y]", "xby", "xby"),
        ("[{ab} .x. c].i", "c", "ab"),
        ("$.a & [a < b] & ?^<4", "qab", "qab"),
        ('"\\u00e9" -> "\\x65"', "é", "e"),
    ],
)
def test_an_expression_is_a_transducer(expression, given, expected):
    if expected is None:
        assert refusals(f"a.regex: {expression}") == [
            "a.regex:1 this needs a language, and has pairs"
        ]
    else:
        assert sorted(files(f"a.regex: {expression} ;").load().generate(given)) == expected.split()


def test_expressions_filter_the_analyses_before_a_lexicon_and_respell_after_it():
    grammar = files('f.regex: ~$"+Old" .o. "+Noun" <- "+N"', WORDS, "s.regex: c (->) k::2").load()
    assert [(a, a.weight) for w in ("cat", "kat") for a in grammar.analyze(w)] == [
        ("cat+Noun", 0),
        ("cat+Noun", 2),
    ]


def test_flags_pass_through_a_layer_that_does_not_name_them():
    words = "a.lexc: Multichar_Symbols @P.X.Y@ @R.X.Y@\nLEXICON Root\n"
    words += "a@P.X.Y@ B ;\nc B ;\nLEXICON B\n@R.X.Y@b # ;"
    assert pairs(files(words, "s.regex: b -> x || ? _")) == ["ab:ax"]


def test_a_script_with_definitions_functions_and_files(tmp_path):
    (tmp_path / "words.lexc").write_text(WORDS.split(": ", 1)[1])
    (tmp_path / "list.txt").write_text("dog\n")
    (tmp_path / "more.xfst").write_text("define Twice(x) x x ;\n")
    (tmp_path / "main.foma").write_text(
        "# A comment\nread lexc words.lexc\ndefine Words\n\nsource more.xfst\necho hello\n"
        "define Rule\n  a -> Twice(X) ;\nregex Rule ;\nsubstitute symbol o for X\n"
        'read regex Words | @txt"list.txt" ;\ncompose net\nsave stack out.bin\n'
    )
    assert pairs(morphc.build(tmp_path / "main.foma")) == [
        "cat+N:coot",
        "dog:dog",
        "kat+N+Old:koot",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("regex a ;\nlabel net\n", "2 the command `label net` is not understood"),
        ("define A a ;\n", "1 this script leaves no transducer on the stack"),
        ("a <> b", "1 `>` is not understood here"),
        ("a -> b , c (->) d", "1 parallel replacements need the same arrow"),
        ("a .#.", "1 `.#.` can only stand in the context of a rule"),
        ("f(a)", "1 no function is named `f`"),
        (
            "define F(x) F(x) ;\nregex F(a) ;",
            "1 this is nested deeper than MAX_NESTING, 200 levels",
        ),
        ("[a|b]* a [a|b]^30", "1 this expression grew too large"),
        ('@"missing.hfst"', "1 cannot read missing.hfst"),
    ],
)
def test_what_is_not_understood_is_an_error(text, expected):
    (error,) = refusals(f"a.xfst: {text}")
    assert error.startswith(f"a.xfst:{expected}")


@needs("hfst-regexp2fst", "foma")
@pytest.mark.parametrize("seed", range(60))
def test_a_random_expression_gives_what_hfst_or_foma_gives(seed, tmp_path):
    """Each has faults of its own: HFST lets `?` match the edge of the word in a replacement."""
    expression = f'[a | b | c | q | "+N"]^<5 .o. [{random_expression(seed)}] ;'
    (tmp_path / "ours").write_text(
        "".join(att_lines(files(f"a.regex: {expression}").load(), "generate"))
    )
    (tmp_path / "regex").write_text(expression)
    (tmp_path / "script").write_text(f"regex {expression}\nwrite att > foma\n")
    makers = (
        "hfst-txt2fst ours",
        "hfst-regexp2fst -S regex",
        "foma -qf script >&2; hfst-txt2fst foma",
    )
    ours, *theirs = (
        set(output("sh", "-c", f"({m}) | hfst-fst2strings -c 0; true", cwd=tmp_path).split("\n"))
        for m in makers
    )
    assert ours in theirs, expression


def test_att_text_is_turned_so_that_its_tags_are_the_analysis(tmp_path):
    (tmp_path / "a.att.gz").write_bytes(gzip.compress(ATT.encode()))
    grammar = morphc.build(tmp_path / "a.att.gz").load()
    assert [(a, a.weight) for a in grammar.analyze("b")] == [("a<n>", 1.5)]
    assert grammar.analyze("bc") == ["a "]
    analyser = "".join(att_lines(grammar, "analyze"))
    assert pairs(files(f"a.att:{analyser}")) == ["a :bc", "a<n>:b"]
    assert pairs(files(f"a.att:{analyser}", direction="generate")) == ["b:a<n>", "bc:a "]
    assert pairs(files("a.att:0 1 a b\n1\n--\n0 1 c d\n1")) == ["b:a", "d:c"]
    assert pairs(files("a.att:0\t1\ta\t<n> \n1\t2\t \t \n2 \n")) == ["<n> :a "]
    assert "--direction" in refusals("a.att:0\t1\t<n>\t{A}\n1\n")[0]
    assert refusals("a.att:0\t1\ta\tb\nx\n") == ["a.att:2 this line of AT&T text is not understood"]


def test_what_is_unknown_to_a_transducer_may_be_known_to_the_lexicon():
    layer = "s.att:0\t0\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\t0\ta\to\n0\n"
    assert pairs(files(WORDS, layer)) == ["cat+N:cot", "kat+N+Old:kot"]


def test_openfst_binaries(tmp_path):
    path = tmp_path / "a.fst"
    to_fst(files(WORDS).load()).write(str(path))
    assert pairs(morphc.build(path)) == ["cat+N:cat", "kat+N+Old:kat"]
    whole = path.read_bytes()
    pynini.cross(pynini.accep("şu", token_type="utf8"), "o").write(str(path))
    assert list(FullForms(morphc.build(path).load()).pairs()) == [("o", "şu")]
    pynini.accep("şu").write(str(path))
    with pytest.raises(morphc.CompileError, match="no symbol tables"):
        morphc.build(path)
    path.write_bytes(whole[:-9])
    with pytest.raises(morphc.CompileError, match="damaged"):
        morphc.build(path)


@needs("hfst-lexc", "hfst-fst2fst")
def test_hfst_binaries(tmp_path):
    script = "hfst-lexc -q -o a.hfst && hfst-fst2fst -O a.hfst -o a.hfstol"
    subprocess.run(
        ["sh", "-c", script], input=WORDS.split(": ", 1)[1].encode(), cwd=tmp_path, check=True
    )
    assert pairs(morphc.build(tmp_path / "a.hfst")) == ["cat+N:cat", "kat+N+Old:kat"]
    with pytest.raises(morphc.CompileError, match="hfst-fst2txt"):
        morphc.build(tmp_path / "a.hfstol")
