"""Every error and warning: its cause, its place, and that one run gives them all."""

import morphc
import pytest
from building import build, errors

WORDS = "lexicon Root\n    ca\n    da\n"


def rule(*lines, words=WORDS):
    return 'rule "r"\n' + "".join(f"    {line}\n" for line in lines) + words


def test_a_message_shows_the_place_the_cause_and_the_way_out():
    text = "set Front = { e i }\nset Vowel = { Front a }\ndefault <A>:a\n"
    [error] = errors(text + 'rule "harmony"\n    <A>:e <=> ?:Frnt [ ? - ?:Vowel ]* _\n')
    assert str(error) == (
        "error: no set or pattern is named `Frnt`\n"
        "  --> test.morph:5:17\n"
        "   |\n"
        " 5 |     <A>:e <=> ?:Frnt [ ? - ?:Vowel ]* _\n"
        "   |                 ^^^^ did you mean `Front`?"
    )


ERRORS = [
    (rule("a:b <=> c:j _"), "`c:j` is not a possible pair", 2, "c:j"),
    ("default +:0\n" + rule("a:b <=> + _"), "`+` here means `+:+`", 3, "+"),
    (rule("a:b <=> { c d }:0 _"), "no possible pair matches", 2, "{ c d }:0"),
    (rule("?:0 => c _"), "centre matches no possible pair", 2, "?:0"),
    (rule("a:b a:b => c _"), "a centre is one pair", 2, "a:b a:b"),
    (rule("a:b <=> c"), "ends too early", 2, None),
    (rule("a:b <=> [ c _"), "not understood", 2, "_"),
    (rule("a:b <=> c _ ;"), "`;` is not understood", 2, ";"),
    (rule("a:b <=> [ c | d ] _"), "`|` is not understood", 2, "|"),
    (rule("a:b <=> [ ?-Vowel ] _"), "not understood", 2, "-Vowel"),
    (rule("a:b <=> _ +Noun"), "not understood", 2, "+Noun"),
    (rule("a:b <=>"), "no context", 2, "a:b <=>"),
    (rule("c _"), "the rule itself comes first", 2, "c _"),
    (rule("a:b <=> c _", "a:c <=> d _"), "one centre", 3, "a:c <=> d _"),
    (rule("a:b <=> c _", 'overrides "q"'), 'no other rule is named "q"', 3, '"q"'),
    (rule("X:Y <=> c _", "where X in { a b } and Y in { c }"), "same number", 3, "{ c }"),
    (rule("a:a /<= c _"), '`ca` has no surface: rule "r" blocks it', 2, "a:a"),
    ('rule "r"\n' + WORDS, "this rule is empty", 1, '"r"'),
    ("rule “r”\n    a:b <=> c _\n" + WORDS, "not understood", 1, "“r”"),
    ("lexicon Root\n    ev : ev<A>\n", "`<A>` reaches the surface", 2, "ev : ev<A>"),
    ("lexicon Root\n    a -> Nuon\nlexicon Noun\n    b\n", "no lexicon is named", 2, "Nuon"),
    ("lexicon Root\n    a -> noun\n", "`noun` is not understood", 2, "noun"),
    ("lexicon Nouns\n    a\n", "no lexicon is named `Root`", 1, "Nouns"),
    ("lexicon Root\n    New York\n", "`York` is not understood", 2, "York"),
    ('lexicon Root\n    "New York\n', "quote is never closed", 2, '"New'),
    ("lexicon Root\n    a->Noun\n", "needs a space", 2, "a->Noun"),
    ("lexicon Root\n    a weight -1\n", "a weight is a number", 2, "-1"),
    ("lexicon Root\n    a weight 1,5\n", "a weight is a number", 2, "1,5"),
    ("lexicon Root\n    a\x07b\n", "U+0007", 2, None),
    ("lexicon Root\n    a\nb\n", "no statement starts with `b`", 3, "b"),
    ("Lexicon Root\n    a\n", "no statement starts with `Lexicon`", 1, "Lexicon"),
    ("# Title\n    a\n" + WORDS, "no statement stands above", 2, "a"),
    ("lexicon Root\n    a -> Root B\n    c\nlexicon B\n    b\n", "not last", 2, "Root"),
    ("lexicon Root\n    a -> Root*\n", "not last", 2, "Root"),
    ("lexicon Root\n    a -> B\nlexicon B\n    b -> B\n", "no word can end", 3, "B"),
    ("lexicon Root\n    a\n    +X : 0 -> Root\n", "endless analyses", 3, "+X : 0 -> Root"),
    ("lexicon Root\n    a\n    0 : b -> Root\n", "endless forms", 3, "0 : b -> Root"),
    ("default +:0\nlexicon Root\n    a\n    0 : + -> Root analysis-only\n", "endless seg", 4, None),
    (rule("0:e <= c _ a"), "endless forms", 2, "0:e"),
    ("set A = { B }\nset B = { A }\n" + rule("a:b <=> A _"), "defined by itself", 2, "A"),
    ("set A = { a }\nset A = { b }\n" + WORDS, "defined twice", 2, "A"),
    ("set vowel = { a }\n" + WORDS, "starts with a capital", 1, "vowel"),
    ("set A = { a - b }\n" + WORDS, "a hyphen or a difference", 1, "a - b"),
    ("default a\n" + WORDS, "no pair of two symbols", 1, "a"),
    ("default a:c a:d\n" + WORDS, "two defaults", 1, "a:d"),
    ("default 0:a\n" + WORDS, "cannot be a default", 1, "0:a"),
    ('rewrite "r"\n    a:b -> c\n' + WORDS, "symbols, not pairs", 2, "a:b"),
    ('rewrite "r"\n    a -> c*\n' + WORDS, "a replacement is", 2, "c*"),
    ('rewrite "r"\n    a* -> c\n' + WORDS, "both symbols and nothing", 2, "a*"),
    (WORDS + "forbid +Noun\n", "no entry has `+Noun`", 4, "+Noun"),
    (WORDS + "facts\n    langauge = tr\n", "no fact is named", 5, "langauge"),
    (WORDS + "facts\n    verbs = +Verb\n", "no entry has the tag", 5, "+Verb"),
    (WORDS + "test ca -> ba\n", "test failed: `ca` gives `ca`", 4, "ca -> ba"),
    (WORDS + "test not da\n", "test failed", 4, "not da"),
    ('include "nowhere.morph"\n', "cannot read", 1, '"nowhere.morph"'),
]


@pytest.mark.parametrize(("text", "message", "line", "marked"), ERRORS)
def test_error(text, message, line, marked):
    [error] = errors(text)
    assert message in error.message
    assert error.span.line == line
    assert marked in (None, error.span.text)
    assert f"test.morph:{line}:" in str(error)


WARNINGS = [
    (rule("a:d <= c _"), "no `=>` rule restricts `a:d`", 2),
    (rule("a:j <=> c _"), "`j` is found nowhere else", 2),
    (rule("a:d <=> q _"), 'rule "r" never applies', 1),
    ("free a:d\n" + rule("a:d /<= _ c"), 'rule "r" never applies', 2),
    ('rewrite "r"\n    q -> a\n' + WORDS, "never applies", 2),
    (WORDS + "lexicon Spare\n    a\n", "no word reaches lexicon `Spare`", 4),
    ("lexicon Root\n    a -> (B)\nlexicon B\n", "lexicon `B` is empty", 3),
    (WORDS + "    ca\n", "this entry twice", 4),
    (WORDS + "lexicon Root\n    b\n", "lexicon `Root` twice", 4),
    ("lexicon Root\n    a+Noun : a\n    b+Noun : b\n    c+Nuon : c\n", "`+Nuon` is used once", 4),
    (WORDS + "    +Nothing : 0\n", "the empty word is accepted", 4),
    ("lexicon Root\n    a+Pl : a+s\n", "`+` reaches the surface", 2),
    ("default +:0\nlexicon Root\n    a+Noun\n", "spelled out in the word", 3),
    (WORDS + "forbid cd\n", "removes no word", 4),
    ('rule "r"\n    a:a /<= c _\n', "has no surface", 2),
]


@pytest.mark.parametrize(("text", "message", "line"), WARNINGS)
def test_warning(text, message, line):
    [warning] = build(text).warnings
    assert message in warning.message
    assert warning.span.line == line


def test_tags_that_differ_in_a_digit_or_are_tested_are_no_typos():
    text = "lexicon Root\n    a+A1sg : a\n    b+A1sg : b\n    c+A2sg : c\n    d+P1sg : d\n"
    assert build(text + "test d+P1sg -> d\n").warnings == ()


def test_one_run_reports_everything():
    with pytest.raises(morphc.CompileError) as raised:
        build("""
            rule "undefined"
                x:y <=> Missing _ Absent
            rule "blocks a"
                a:a /<= c _
            rule "blocks b"
                b:b /<= _ .#.
            lexicon Root
                ca
                ab
                ab
                ice cream
                d<A>
                e -> Nowhere
        """)
    found = [(d.severity, d.span.line) for d in raised.value.diagnostics if d.span.line > 2]
    assert found == [
        ("error", 4),
        ("error", 6),
        ("warning", 10),
        *(("error", n) for n in (11, 12, 13)),
    ]
    assert {"Missing", "Absent"} <= {each.span.text for each in raised.value.diagnostics}


def test_a_broken_definition_causes_no_further_errors():
    [error] = errors("set V = { a e\n" + rule("a:d <=> V _"))
    assert error.label == "`}` is missing"


def test_lost_words_are_the_shortest_and_name_every_rule_involved():
    [error] = errors("""
        rule "demands"
            a:b <= c _
        rule "innocent"
            d:c <=> _ d
        rule "allows"
            a:b => _ d
        lexicon Root
            long : ccca
            short : ca
            fine : cad
    """)
    assert error.message == '`ca` (short) has no surface: rules "allows" and "demands" block it'
    assert error.notes[0] == "also lost: `ccca` (long)"


CLASH = 'rule "one"\n    a:b <=> c _\nrule "two"\n    a:c <=> _ d\nlexicon Root\n    ca\n    bad\n'


def test_a_clash_is_an_error_only_where_the_lexicon_reaches_it():
    assert build(CLASH).load().generate("bad") == ["bcd"]
    [error] = errors(CLASH + "    cad\n")
    assert error.message == 'rules "one" and "two" clash in `cad`'
    assert [error.span.line, error.related[0][0].line] == [2, 4]


def test_equal_contexts_have_no_winner():
    [error] = errors(CLASH.replace("_ d", "c _"))
    assert "clash in `ca`" in error.message


def test_an_endless_cycle_names_all_its_entries():
    [error] = errors("""
        lexicon Root
            a -> Noun
        lexicon Noun
            +Sg : 0
            ^DB+Adj : 0 -> Adjective
        lexicon Adjective
            ^DB+Noun : 0 -> Noun
    """)
    assert sorted([error.span.line, error.related[0][0].line]) == [5, 7]


def test_source_text_cannot_control_the_terminal():
    [error] = errors("lexicon Root\n    a \x1b[2Jb\n")
    assert "\x1b" not in str(error)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (rule("a:d <=> _ #"), "the edge of the word is `.#.`"),
        ("set Stop = { c }\n" + rule("a:d <=> stop _"), "did you mean `Stop`?"),
        ("lexicon Root\n    talo;\n", "no line ends with a semicolon"),
        ("lexicon Root\n    +Ine : ss{A}\n", "one symbol is written `<A>`"),
        ("lexicon Root\n    katu ! street\n", "a comment starts with `#`"),
        (rule("a:d <=> %+:0 _"), "no character needs an escape"),
        (rule("a:d <=> +:0 _"), "write `default +:0` at the top"),
        ("lexicon Root\n    a+Gen : b\ntest a+Gne -> b\n", "did you mean `+Gen`?"),
        ('default +:0\nrule "r"\n    a:d <=> c _\nlexicon Root\n    c+a\n', "is a boundary"),
        (
            'rule "s"\n    a:t <=> .#. c _\nrule "r"\n    a:d <=> c _\nlexicon Root\n    ca\n',
            'rule "s" wins',
        ),
    ],
)
def test_a_beginners_slip_gets_its_way_out(text, expected):
    try:
        found = build(text).warnings
    except morphc.CompileError as error:
        found = error.diagnostics
    assert expected in "".join(map(str, found))
