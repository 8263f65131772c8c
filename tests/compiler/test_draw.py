"""`morphc draw` and the diagrams behind it."""

import itertools
import sys
from textwrap import dedent
from xml.etree import ElementTree

import pytest
from building import ROOT, run
from morphc import Source
from morphc.drawing import automaton, draw_lexicons, draw_rule, draw_word, rule_names, rules
from morphc.drawing.diagram import Diagram, Node
from morphc.workbench import Project

from fstlib import MorphError

EXAMPLES = ROOT / "grammars" / "examples"
ENGLISH = EXAMPLES / "english.morph"
PLURALS = [EXAMPLES / "plurals.lexc", EXAMPLES / "plurals.twol"]


def draft(text, name="test.morph"):
    return Project(Source(name, dedent(text).lstrip("\n"))).draft()


def arcs(diagram):
    name = [node.lines[0] for node in diagram.nodes]
    return {(name[a.source], " ".join(a.lines).strip(), name[a.target]) for a in diagram.arcs}


def test_a_rule_has_set_names_and_no_dead_state():
    diagram = draw_rule(draft('set V = { a e i }\nrule "r"\n    t:d <=> V _ V\n'), "r")
    assert diagram.caption == ['rule "r": 4 states']
    assert [node.kind for node in diagram.nodes] == ["final", "final", "state", "final", "start"]
    assert arcs(diagram) == {
        ("start", "", "1"),
        ("1", "other except t:d", "1"),
        ("1", "V", "2"),
        ("2", "other", "1"),
        ("2", "V", "2"),
        ("2", "t:d", "3"),
        ("2", "t", "4"),
        ("3", "V", "2"),
        ("4", "any except V, t:d", "1"),
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.morph", 'rule "r"\n    b:p <=> _ .#.\n'),
        ("x.twol", 'Alphabet a b b:p ;\nRules\n"r" b:p <=> _ .#. ;\n'),
    ],
)
def test_the_edge_of_the_word_is_in_the_final_states(name, text):
    diagram = draw_rule(draft(text, name), "r")
    kinds = {node.lines[0]: node.kind for node in diagram.nodes}
    after = {label: target for source, label, target in arcs(diagram) if source == "1"}
    assert {label: kinds[state] for label, state in after.items()} == {
        "other": "final",
        "b:p": "final",
        "b": "state",
    }
    assert not [arc for arc in arcs(diagram) if arc[0] == after["b:p"]]


def test_twolc_sets_name_arcs():
    assert ("1", "Front", "2") in arcs(draw_rule(Project(PLURALS).draft(), "harmony"))


def test_patterns_of_pairs_name_arcs():
    own = draft("""
        pattern High = { i u ü ı y:i }
        pattern Round = { u ü }
        rule "r"
            y:i => Round _
        rule "s"
            t:d => [ High - Round ] _
    """)
    assert ("1", "High - Round", "2") in arcs(draw_rule(own, "s"))


def test_each_rule_of_a_rewrite_block_is_drawn():
    own = draft('rewrite "w"\n    n -> m / _ p\n    k -> g\n')
    assert rule_names(own) == ["w"]
    found = arcs(draw_rule(own, "w"))
    assert found == {
        ("rule 1", "", "1"),
        ("1", "other", "1"),
        ("1", "n", "2"),
        ("1", "n:m", "3"),
        ("2", "other except p", "1"),
        ("2", "n", "2"),
        ("2", "n:m", "3"),
        ("3", "p", "1"),
        ("rule 2", "", "1"),
        ("1", "k:g other except k", "1"),
    }


def test_a_large_rule_is_cut_and_a_huge_one_refused(monkeypatch):
    own = draft(f'rule "r"\n    x:y <=> a {"? " * 8} _\n')
    diagram = draw_rule(own, "r")
    assert "512 states, of which" in diagram.caption[0]
    assert len(diagram.arcs) <= rules.MAX_RULE_ARCS + 1
    assert diagram.nodes[-2].kind == "cut"
    monkeypatch.setattr(automaton, "MAX_RULE_STATES", 100)
    with pytest.raises(MorphError, match="MAX_RULE_STATES"):
        draw_rule(own, "r")


def test_the_map_counts_entries_and_keeps_sequences():
    diagram = draw_lexicons(Project(ENGLISH).draft())
    assert {(node.kind, *node.lines) for node in diagram.nodes} >= {
        ("end", "Verbs", "3 entries"),
        ("sequence", "Nouns Number"),
    }
    assert {("Root", "", "Nouns Number"), ("Nouns Number", "", "Number")} <= arcs(diagram)


def test_the_map_starts_anywhere_and_stops_at_a_depth():
    diagram = draw_lexicons(Project(PLURALS).draft(), "Nouns", 1)
    assert [(node.kind, node.lines[0]) for node in diagram.nodes] == [
        ("lexicon", "Nouns"),
        ("cut", "Number"),
    ]


def test_a_lexd_grammar_has_a_map_and_paths():
    own = draft("PATTERNS\nStem Number\nLEXICON Stem\ncat\nLEXICON Number\n<pl>:s\n", "x.lexd")
    assert {"Stem", "Number"} <= {node.lines[0] for node in draw_lexicons(own).nodes}
    assert draw_word(own, "cats").nodes[-1].lines == ("cats", "cat<pl>")


def test_a_word_has_its_entries_and_rules_or_what_stops_it():
    own = Project(ENGLISH).draft()
    assert [node.lines for node in draw_word(own, "spies").nodes[1:]] == [
        ("Nouns", "spy → spi", 'y:i by rule "y to i"'),
        ("Number", "+Noun+Pl : +s → es", '+:e by rule "epenthesis"'),
        ("spies", "spy+Noun+Pl"),
    ]
    last = draw_word(own, "foxs").nodes[-1]
    assert (last.kind, last.lines[0]) == ("obstacle", 'rule "epenthesis"')


def test_text_stays_text():
    pytest.importorskip("pygraphviz")
    pieces = ['"', "\\", "\\N", "\\l", "<b>", "&", "&lt;", "&#65;", "-->", "]", "ı😀"]
    texts = [f"x{a}{b}" for a, b in itertools.product(pieces, repeat=2)]
    diagram = Diagram(['\\G"&'], [Node("lexicon", (text,)) for text in [*texts, "a\x01"]])
    shown = ElementTree.fromstring(diagram.svg()).iter("{http://www.w3.org/2000/svg}text")
    assert [each.text for each in shown] == ['\\G"&', *texts, "aU+0001"]


def test_svg_without_graphviz_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(MorphError, match="pip install pygraphviz"):
        Diagram([]).svg()


def test_the_command_takes_the_format_from_the_ending(tmp_path):
    pytest.importorskip("pygraphviz")
    assert run("morphc", "draw", ENGLISH, "--lexicons").stdout.startswith("digraph")
    run("morphc", "draw", ENGLISH, "--rule", "elision", "-o", tmp_path / "x.svg")
    assert ElementTree.parse(tmp_path / "x.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--rule", "elison"], 1, "did you mean `elision`?"),
        (["--lexicons", "--from", "Nons"], 1, "did you mean `Nouns`?"),
        (["--word", "qqq"], 1, "`qqq` has no path"),
        ([], 2, "give one of"),
        (["--lexicons", "-o", "x.png"], 2, "give --format"),
    ],
)
def test_mistakes_are_named(arguments, status, message, tmp_path):
    result = run("morphc", "draw", ENGLISH, *arguments, cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (status, True)
    assert not list(tmp_path.iterdir())
