"""Running text as Apertium's stream and as cohorts, checked with the programs that read them."""

import io
import subprocess
from functools import cache
from random import Random

import pytest
import sample
from building import STRATEGIES, command, load, run
from exported import compiled, needs, output
from morphc import export

import fstlib

UNITS = [
    (("i", "c", "e", "<n>"), "ice"),
    ((*"ice cream", "<n>"), "ice cream"),
    ((*"New York", "<np>"), "New York"),
    ((*"do", "<v>", *"+not", "<adv>"), "don't"),
    ((*"take", "<v>", *"# out"), "takes out"),
    ((*"a/b", "<n>"), "a/b"),
    (("sh", "e", "<prn>"), "she"),
    ((".", "<sent>"), "."),
    (("-", "<guio>"), "-"),
]
TEXT = (
    "ice cream, ice  cream ice[<b>] creamy ice creamy ice\ncream NEW YORK don't takes out "
    "a\\/b x-ice. 12 \\$ [a\\]b\n] [[t:b]]she\n"
)


@cache
def units():
    return compiled(Root=UNITS).load()


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(1)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("foxes,  zork", "^foxes/fox<Noun><Pl>$,  ^zork/*zork$"),
        ("ice Cream ice creamy", "^ice Cream/ice cream<Noun><Sg>$ ^ice/*ice$ ^creamy/*creamy$"),
        ("ANKARA’YA", "^ANKARA’YA/Ankara<Noun><Prop><Dat>$"),
        ("MCDONALD'ya", "^MCDONALD'ya/McDonald<Noun><Prop><Dat>$"),
        ("Kaya", "^Kaya/kaya<Noun><Sg>/Kaya<Noun><Prop>$"),
        ("geldi mi", "^geldi mi/gel<Verb><Past><A3sg>+mi<Ques>$"),
        ("gelmek", "^gelmek/gel<Verb><DB><Noun><Inf>$"),
        ("c\u0327ic\u0327ek x\u0301y", "^c\u0327ic\u0327ek/çiçek<Noun><Sg>$ ^x\u0301y/*x\u0301y$"),
        ("[fox\\]]\\[[[a]]\\, / ] \\", "[fox\\]]\\[[[a]]\\, \\/ \\] \\\\"),
        ("7\r\n\0😀", "^7/7<Noun><Sg>$\r\n\0😀"),
    ],
)
def test_apertium(text, expected, strategy):
    grammar = load(sample.TEXT, **STRATEGIES[strategy])
    assert grammar.analyze_text(text, "apertium") == expected
    written = io.BytesIO()
    grammar.analyze_stream(Trickle(text.encode()), written, "apertium")
    assert written.getvalue().decode() == expected


def test_cohorts():
    assert load(sample.TEXT).analyze_text("Kaya geldi mi [x\0", "cg") == (
        '"<Kaya>"\n\t"kaya" Noun Sg\n\t"Kaya" Noun Prop\n'
        '"<geldi mi>"\n\t"mi" Ques\n\t\t"gel" Verb Past A3sg\n'
        '"<[>"\n\t"*["\n"<x>"\n\t"*x"\n<STREAMCMD:FLUSH>\n'
    )


def test_tags_of_other_spellings():
    analysis = ("Neg+", "a", "{A}", "+Sem/Hum", "#", "b", "[N]")
    grammar = compiled(Root=[(analysis, "x")]).load()
    assert grammar.analyze_text("x", "apertium") == "^x/<Neg>a\\{A\\}<Sem\\/Hum>+b<N>$"
    assert grammar.analyze_text("x", "cg") == '"<x>"\n\t"b" N\n\t\t"a{A}" Neg Sem/Hum\n'


def test_guess_and_exact():
    grammar = load(sample.TEXT)
    assert grammar.analyze_text("fox blork's", "apertium", guess=True) == (
        "^fox/fox<Noun><Sg>$ ^blork's/blork'<Noun><Pl>/blork's<Noun><Sg>$"
    )
    assert grammar.analyze_text("Fox", "apertium", exact=True) == "^Fox/*Fox$"


def test_a_long_line_and_a_long_word():
    assert units().analyze_text("ice cream " * 9000, "apertium") == (
        "^ice cream/ice cream<n>$ " * 9000
    )
    piece = "x" * 1024
    assert units().analyze_text(piece * 20 + "ice ice", "apertium") == (
        f"^{piece}/*{piece}$" * 20 + "^ice/*ice$ ^ice/ice<n>$"
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_word_is_the_longest_that_analyze_knows(strategy):
    grammar, random = load(sample.TEXT, **STRATEGIES[strategy]), Random(1)
    parts = ["ice", "İCE", "cream", "Cream", "ice cream", "geldi", "mi", "Mİ", "TBMM", "tbmm"]
    parts += ["İZMİR", "ya", "YA", "c\u0327içek", "4", "x"]

    def wordy(text, at):
        return text[at : at + 1].isalnum() or text[at : at + 1] == "\u0327"

    for _ in range(300):
        text = "".join(random.choice(parts) + random.choice("   '’-") for _ in range(5))
        expected, start = [], 0
        while start < len(text):
            ends = range(start + 1, len(text) + 1)
            ends = [end for end in ends if not (wordy(text, end - 1) and wordy(text, end))]
            words = [text[start:end] for end in ends]
            known = [word for word in words if word == word.strip() and grammar.analyze(word)]
            expected.append(known[-1] if known else words[0])
            start += len(expected[-1])
        lines = grammar.analyze_text(text, "cg").splitlines()
        assert [line[2:-2] for line in lines if line[0] == '"'] == [w for w in expected if w != " "]


@needs("hfst-proc")
def test_hfst_proc_prints_the_same(tmp_path):
    (tmp_path / "g.hfstol").write_bytes(export.to_hfst(units()))
    expected = output("hfst-proc", "-q", "-w", tmp_path / "g.hfstol", input=TEXT)
    assert units().analyze_text(TEXT, "apertium") == expected


@needs("lt-comp", "lt-proc")
def test_lt_proc_prints_the_same(tmp_path):
    (tmp_path / "g.att").write_text("".join(export.att_lines(units())))
    output("lt-comp", "lr", "g.att", "g.bin", cwd=tmp_path)
    text = "ice cream, ice[<b>] ice scene. NEW YORK don't takes out a\\/b \\$ she\n"
    expected = output("lt-proc", "-w", tmp_path / "g.bin", input=text)
    assert units().analyze_text(text, "apertium") == expected


@needs("cg-conv")
def test_cg_conv_makes_the_same_cohorts():
    text = "ice cream don't takes out zork a/b.\n"
    converted = output("cg-conv", "-a", input=units().analyze_text(text, "apertium"))
    assert converted.rstrip() == units().analyze_text(text, "cg").rstrip()


@needs("vislcg3", "cg-comp", "cg-proc")
def test_a_constraint_grammar_disambiguates_both_formats(tmp_path):
    (tmp_path / "r.cg3").write_text('DELIMITERS = "<.>" ; SELECT (Noun) IF (-1 (Det)) ;')
    output("cg-comp", "r.cg3", "r.bin", cwd=tmp_path)
    stream = run("morph", "analyze", "-g", "en", "--format", "apertium", "the spies zzkq").stdout
    assert "^spies/spy<Noun><Pl>$ ^zzkq/*zzkq$" in output(
        "cg-proc", tmp_path / "r.bin", input=stream
    )
    cohorts = run("morph", "analyze", "-g", "en", "--format", "cg", "the spies zzkq").stdout
    assert '"<spies>"\n\t"spy" Noun Pl\n"<zzkq>"\n\t"*zzkq"\n' in output(
        "vislcg3", "-g", tmp_path / "r.cg3", input=cohorts
    )


@needs("vislcg3")
def test_vislcg3_reads_quotes_and_backslashes(tmp_path):
    (tmp_path / "r.cg3").write_text('DELIMITERS = "<.>" ; ADD (seen) (*) ;')
    grammar = compiled(Root=[((each, "+P"), each) for each in '"\\']).load()
    for cohorts in grammar.analyze_text('" \\', "cg"), units().analyze_text('" \\', "cg"):
        assert output("vislcg3", "-g", tmp_path / "r.cg3", input=cohorts).count(" seen\n") == 2


def test_a_waiting_program_is_answered_at_a_nul_and_at_a_line_end():
    arguments = command("morph", "analyze", "-g", "en", "--format", "apertium")
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for text, answer in (
            (b" \0", b" \0"),
            (b"mice\0", b"^mice/mouse<Noun><Pl>$\0"),
            (b"\n", b"\n"),
        ):
            process.stdin.write(text)
            process.stdin.flush()
            assert process.stdout.read(len(answer)) == answer


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"mice\n\xff", "standard input, line 2: these bytes are not utf-8 text"),
        (b"mice\n[a\nb", "standard input, line 2: `[` opens a superblank that never ends"),
    ],
)
def test_bad_input_is_named_after_the_lines_before_it(data, message):
    result = run("morph", "analyze", "-g", "en", "--format", "apertium", input=data)
    assert result.returncode == 1 and message in result.stderr
    assert result.stdout.startswith("^mice/mouse<Noun><Pl>$\n")


def test_files_encodings_and_wrong_usage(tmp_path):
    (tmp_path / "t").write_text("mice", "utf-16")
    arguments = "morph", "analyze", "-g", "en", "--format", "cg", "-i", tmp_path / "t"
    assert run(*arguments).stdout == '"<mice>"\n\t"mouse" Noun Pl\n'
    assert run(*arguments, "--json").returncode == run(*arguments, "word").returncode == 2
    with pytest.raises(fstlib.InputError, match="no stream format is named `xml`"):
        units().analyze_text("ice", "xml")
