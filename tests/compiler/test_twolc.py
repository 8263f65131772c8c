"""Rules in twolc, which must mean what they mean to HFST."""

import json
import subprocess
from pathlib import Path

import pytest
from building import files, pairs, refusals, run, shown
from exported import needs
from morphc.export import att_lines
from random_hfst import ANY_WORD, random_twolc

CASES = Path(__file__).with_name("lexc-twolc.jsonl").read_text("utf-8").splitlines()
WORDS = "a.lexc: LEXICON Root\nca # ;\ndca # ;\n"
RULES = "a.twol: Alphabet a b c d a:b ;\nRules\n"


@pytest.mark.parametrize("case", [*map(json.loads, CASES)], ids=lambda case: case["name"])
def test_the_pairs_are_those_of_hfst(case):
    built = files(*(f"a.{kind}:{case[kind]}" for kind in ("lexc", "twol") if kind in case))
    assert pairs(built) == sorted(map(":".join, case["pairs"]))


@needs("hfst-twolc", "hfst-lexc", "hfst-compose-intersect", "hfst-compare")
@pytest.mark.parametrize("seed", range(60))
def test_random_rules_give_the_transducer_of_hfst(seed, tmp_path):
    rules, resolve = random_twolc(seed), seed % 2 == 1
    grammar = files(f"a.lexc:{ANY_WORD}", f"a.twol:{rules}", resolve=resolve).load()
    for name, text in ("lexc", ANY_WORD), ("twol", rules), ("att", att_lines(grammar, "generate")):
        (tmp_path / name).write_text("".join(text))
    script = f"""
        hfst-twolc -s {"-R" * resolve} twol -o rules
        hfst-lexc -q lexc | hfst-compose-intersect -q -2 rules -o theirs
        hfst-txt2fst att | hfst-compare -q -2 theirs
    """
    assert subprocess.run(["sh", "-ec", script], cwd=tmp_path, timeout=60).returncode == 0, rules


def test_a_conflict_loses_the_word_unless_it_is_resolved():
    rules = (
        'a.twol: Alphabet a b c d a:b a:d ;\nRules\n"wide" a:b <=> c _ ;\n"narrow" a:d <=> d c _ ;'
    )
    built = files(WORDS, rules)
    assert pairs(built) == ["ca:cb"]
    assert shown(built.warnings) == [
        'a.twol:3 `dca` has no surface: rules "wide" and "narrow" conflict'
    ]
    built = files(WORDS, rules, resolve=True)
    assert (pairs(built), built.warnings) == (["ca:cb", "dca:dcd"], ())


def test_files_apply_in_cascade():
    second = 'b.twolc: Alphabet a b c d c:0 ;\nRules "r" c:0 <=> d _ b ;'
    assert pairs(files(WORDS, RULES + '"r" a:b <=> c _ ;', second)) == ["ca:cb", "dca:db"]


def test_a_rule_sees_only_the_flags_that_its_file_names():
    words = "a.lexc: Multichar_Symbols @P.X.Y@ @P.X.Z@\nLEXICON Root\nc@P.X.Y@a # ;\ndc@P.X.Z@a # ;"
    rules = 'a.twol: Alphabet a b c d a:b @P.X.Z@ ;\nRules "r" a:b <=> c _ ;'
    assert pairs(files(words, rules)) == ["ca:cb", "dca:dca"]


def test_a_lost_word_that_flags_rule_out_is_not_reported():
    words = "a.lexc: Multichar_Symbols @P.X.Y@ @R.X.Y@\nLEXICON Root\nd # ;\nA ;\n"
    ending, rules = "LEXICON A\n@R.X.Y@ca # ;", RULES + '"r" a:b => d _ ;\n"s" a /<= c _ ;'
    assert not files(words + ending, rules).warnings
    (warning,) = files(words + "@P.X.Y@ddd A ;\n" + ending, rules).warnings
    assert warning.message.startswith("`dddca` has no surface")


def test_rules_alone_apply_to_any_string():
    grammar = files('a.twol: Alphabet a b %{A%}:a x:0 ;\nRules "r" a:b <=> _ x: ;').load()
    assert grammar.generate("qax{A}") == ["qba"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '"r" a:b <=> c:x _ ;',
            "`c:x` is not in the Alphabet, and no `=>` rule restricts it, so it may stand anywhere",
        ),
        ('"r" a:c <=> c _ ;', "`a:c` is not in the Alphabet"),
        ('"r" a:b <=> Cons _ ;', "`Cons` is no set, and is not in the Alphabet or the lexicon"),
        (
            '"r" c:? <=> d _ ; "s" q: => _ ;',
            'no possible pair matches this centre, so rule "s" does nothing',
        ),
        ('"r" a:b <=> c _ ; "', "this stray quote is passed over"),
        (
            '"r" a:b <=> c 0 _ ;',
            "a lone `0` makes `0:0` a pair, which may stand anywhere and break any context",
        ),
        ('"r" a:b <=> c _ | \xa0 ;', "a no-break space is part of this symbol"),
        ('"r" a:b => d _ ; "s" a /<= c _ ;', '`ca` has no surface: rules "r" and "s" block it'),
    ],
)
def test_a_slip_is_a_warning_and_with_strict_an_error(text, expected):
    assert f"a.twol:3 {expected}" in shown(files(WORDS, RULES + text).warnings)
    assert f"a.twol:3 {expected}" in refusals(WORDS, RULES + text, strict=True)


def test_a_letter_that_the_alphabet_lacks_is_a_warning():
    built = files(WORDS + "qa # ;\nb # ;", 'a.twol: Alphabet a c d a:b ;\nRules "r" a:b <=> c _ ;')
    assert shown(built.warnings) == [
        "a.twol:1 the Alphabet lacks 1 letter of the lexicon, which no set matches: q",
        "a.twol:1 `b` has no surface: no pair has `b` as its lexical side",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"r" a:b <=> c _', "this ends too early"),
        ('"r" a:b <=> [ c _ ;', "`_` is not understood here"),
        ('"r a:b <=> c _ ;\n"s" a:b => _ ;', "this quote is not closed on its line"),
        ('"r" a:b c <=> _ ;', "a centre is one pair, or a choice of pairs"),
        ('"r" a:b <=> q: _ ;', "no possible pair matches `q:`"),
        (
            '"r" X:Y => _ ; where X in (a b) Y in (c) matched ;',
            "matched variables need as many values each",
        ),
        (
            '"r" a:b <=> [[c^9999]^9999] _ ;',
            "written out, this has more than MAX_EXPANSION, 1,000,000 symbols",
        ),
        (
            '"r" a:b <=> ' + "[" * 999 + "c" + "]" * 999 + " _ ;",
            "this is nested deeper than MAX_NESTING, 200 levels",
        ),
    ],
)
def test_what_is_not_understood_is_an_error(text, expected):
    assert refusals(WORDS, RULES + text) == [f"a.twol:3 {expected}"]


def test_an_empty_file_is_no_set_of_rules():
    assert refusals(WORDS, "a.twol:") == ["a.twol:1 this ends too early"]


def test_the_pair_tests_in_comments_are_run_by_the_test_command(tmp_path):
    tests = (
        "!@ c a:b q\n!€ d c a\n!$ c a\n!$ d a\n!@ c a:d\n!!€ ca\n!!€ cb\n!!$ ca\n!!$ ca\n!!€ c\n"
    )
    rules = RULES + '"r" a:b <=> c _ ;\n' + tests
    assert not files(WORDS, rules).failures
    assert shown(files(WORDS, rules, pair_tests=True, must_pass_tests=False).failures) == [
        "a.twol:5 test failed: a rule rejects `d c a`",
        "a.twol:7 test failed: the rules accept these pairs",
        "a.twol:8 test failed: `a:d` is not a possible pair",
        "a.twol:13 the two lines of this test do not match",
    ]
    (tmp_path / "a.twol").write_text(rules.split(": ", 1)[1], "utf-8")
    result = run("morphc", "test", tmp_path / "a.twol")
    assert (result.returncode, result.stdout) == (1, "8 tests: 4 passed, 4 failed\n")
