"""What the grammar language means, beyond the examples of its reference."""

import pytest
from building import STRATEGIES, build, errors, load
from morphc.building import compile_grammar
from morphc.diagnostics import Report
from morphc.export import FullForms
from morphc.reading import read_grammar
from morphc.source import Source
from morphc.summary import summary

from fstlib import UnsupportedError


@pytest.mark.parametrize(
    ("line", "analysis", "form"),
    [
        *((word, word, word) for word in ("test", "match", "weight", "lexicon", "not", "-", "[")),
        *((word, word, word) for word in ("9:00", "1990", "a#b", "<3", "o'clock", "?", "::")),
        ("test : match weight 1", "test", "match"),
        ("weight weight 2", "weight", "weight"),
        ("test # a comment", "test", "test"),
        ('"0"', "0", "0"),
        ('"C++"+Noun : "C++"', "C+++Noun", "C++"),
        ('"""" : "#"', '"', "#"),
        ('"->" : ":"', "->", ":"),
        ("a\t:\tb", "a", "b"),
        ("a\u00a0:\u00a0b", "a", "b"),
    ],
)
def test_an_entry_needs_no_escape_for_ordinary_text(line, analysis, form):
    assert load(f"lexicon Root\n    {line}\n").generate(analysis) == [form]


@pytest.mark.parametrize(
    "line", ["a", "a : b", "a -> B", "a+X : 0 -> B weight 1.5", "0 : a weight 2"]
)
def test_a_plain_entry_means_the_same_with_a_comment(line):
    text = "lexicon Root\n    {}\n    c -> B\nlexicon B\n    b\n"
    assert build(text.format(line)).data == build(text.format(f"{line} # parsed in full")).data


def test_any_part_of_an_entry_may_be_left_out():
    grammar = load("lexicon Root\n    a -> B C\nlexicon B\n    +X :\n    : b\nlexicon C\n    0\n")
    assert sorted(FullForms(grammar).pairs()) == [("a", "ab"), ("a+X", "a")]


def test_a_lexicon_stands_for_its_entries_with_their_own_continuations():
    grammar = load("""
        lexicon Root
            -> (Prefix) Stems { One, Two Two }
        lexicon Prefix
            p
        lexicon Stems -> Theme
            a
            b -> One
        lexicon Theme
            t
        lexicon One
            1
        lexicon Two
            2
    """)
    words = {form for _, form in FullForms(grammar).pairs()}
    assert words == {p + s + e for p in ("", "p") for s in ("at", "b1") for e in ("1", "22")}


def test_a_letter_in_a_context_matches_its_capital_by_the_grammars_casing():
    text = 'default <A>:a\nrule "r"\n    <A>:e <=> ?:i _\n'
    assert [load(text).generate(f"{c}<A>") for c in "iIİ"] == [["ie"], ["Ie"], ["İa"]]
    turkish = load(text + "facts\n    casing = I:ı İ:i\n")
    assert [turkish.generate(f"{c}<A>") for c in "iIİ"] == [["ie"], ["Ia"], ["İe"]]


def test_a_set_is_its_members_written_out():
    grammar = load("""
        set Sibilant = { s sh
                         ch }
        set Digit = { 0 1 }
        default +:0
        rule "r"
            +:e <=> { Sibilant:, Digit } _ s
    """)
    found = [grammar.generate(f"{stem}+s") for stem in ("ash", "ah", "ach", "10", "猫")]
    assert found == [["ashes"], ["ahs"], ["aches"], ["10es"], ["猫s"]]


def test_several_where_lines_multiply():
    grammar = load('rule "r"\n    X:0 <=> Y _\n    where X in { a b }\n    where Y in { c d }\n')
    assert grammar.generate("cadbcbeb") == ["cdceb"]


def test_the_narrower_context_wins_in_either_order():
    wide, narrow = 'rule "w"\n    a:b <=> c _\n', 'rule "n"\n    a:d <=> c _ c\n'
    for text in wide + narrow, narrow + wide:
        assert load(text).generate("cacae") == ["cdcbe"]


def test_an_exclusion_can_override_a_demand():
    grammar = load('rule "w"\n    a:b <=> c _\nrule "n"\n    a:b /<= _ d\n    overrides "w"\n')
    assert grammar.generate("cadca") == ["cadcb"]


def test_a_centre_with_two_surfaces_demands_either():
    assert load('rule "r"\n    a:{ b d } <=> c _\n').generate("caa") == ["cba", "cda"]


def test_rewrites_apply_before_or_after_by_their_place():
    rule, rewrite = 'rule "r"\n    a:b <=> c _\n', 'rewrite "w"\n    d -> c\n'
    assert load(rewrite + rule).generate("da") == ["cb"]
    assert load(rule + rewrite).generate("da") == ["ca"]
    assert load(rule + rewrite.replace('"w"', '"w" before')).generate("da") == ["cb"]
    assert "stands between" in errors(rule + rewrite + rule.replace("a:b", "e:b"))[0].message


def test_the_values_of_a_rewrite_rule_apply_together():
    grammar = load('rewrite "swap"\n    X -> Y\n    where X in { a b } and Y in { b a }\n')
    assert grammar.generate("abc") == ["bac"]


def test_rules_alone_analyse_unless_that_is_endless():
    assert load('rule "r"\n    a:b <=> c _\n').analyze("cb猫") == ["ca猫", "cb猫"]
    with pytest.raises(UnsupportedError, match="endless"):
        load("default +:0\n").analyze("a")


def test_a_constraint_leaves_no_flags():
    grammar = load("""
        lexicon Root
            a -> Tag Tag Tag
        lexicon Tag
            +X : x
            +Y : y
        forbid +X ... +X
        forbid +Y .#.
    """)
    assert list(FullForms(grammar).pairs()) == [("a+Y+Y+X", "ayyx")]
    assert summary(grammar)["transducers"]["analyze"]["lookup"] == "two passes"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_tag_that_starts_another_is_no_trouble(strategy):
    text = "lexicon Root\n    a+P : x -> Rest\n    a+Pl : y\nlexicon Rest\n    l : z\n"
    assert load(text, **STRATEGIES[strategy]).generate("a+Pl") == ["y", "xz"]


def with_flags(text):
    """A grammar model in which `<PFx>` is the flag diacritic `@P.F.x@`."""

    def converted(symbols):
        return tuple(f"@{'.'.join(s[1:-1])}@" if s[0] == "<" else s for s in symbols)

    grammar, _ = read_grammar([Source("flags.morph", text)], Report())
    for lexicon in grammar.lexicons.values():
        lexicon.entries = [
            entry._replace(analysis=converted(entry.analysis), lexical=converted(entry.lexical))
            for entry in lexicon.entries
        ]
    return compile_grammar(grammar, Report()).load()


def test_flag_diacritics_are_obeyed_and_hidden_from_rules_and_results():
    grammar = with_flags(
        'rule "r"\n    a:"A" <=> x _\n'
        + "lexicon Root\n    -> Set Check\n"
        + "lexicon Set\n    x<PFx>\n    y<UFy>\n    n<NFx>\n    c<PFx><CF>\n"
        + "lexicon Check\n    <RFx>a\n    <RF>b\n    <DFx>c\n    <DF>d\n    <UFy>e\n    <UFx>f\n"
    )
    expected = {"xA", "xb", "xf", "yb", "yc", "ye", "nb", "nc", "ne", "cc", "cd", "ce", "cf"}
    assert summary(grammar)["transducers"]["analyze"]["lookup"] == "search"
    words = [first + second for first in "xync" for second in "Aabcdef"]
    assert {word for word in words if grammar.analyze(word, exact=True)} == expected
    assert {form for word in words for form in grammar.generate(word)} == expected
    assert {form for _, form in FullForms(grammar).pairs()} == expected


def test_tables_past_their_budget_give_way_to_search():
    text = "set L = { a b }\nlexicon Root\n    match L* x:a" + " L" * 14 + "\n"
    word = "b" + "a" * 15
    for budget, lookup in (1 << 24, "two passes"), (1 << 16, "search"):
        grammar = load(text, two_pass_bytes=budget)
        assert summary(grammar)["transducers"]["analyze"]["lookup"] == lookup
        assert grammar.analyze(word) == ["bx" + "a" * 14]
