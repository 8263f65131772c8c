"""Grammars in lexd: every construct, error and warning, and random ones against `lexd` itself."""

import shutil

import morphc
import pynini
import pytest
from morphc.automata.lexicons import LexiconBuilder
from morphc.building import working_room
from morphc.diagnostics import Report
from morphc.export import FullForms
from morphc.model import ROOT, Grammar
from morphc.reading.lexd import read_lexd
from random_lexd import by_lexd, random_lexd

PETS = ";LEXICON Pet;cat[x];dog[y];eel[x,y];fox"
AB = ";LEXICON A;a;b"
TWO = ";LEXICON T(2);a 1[x];b 2"


def read(text, parsed=None):
    """In these examples, `;` ends a line."""
    grammar, report = Grammar(), Report()
    source = morphc.Source("test.lexd", text.replace(";", "\n"))
    with working_room():
        read_lexd(source, (parsed or text).replace(";", "\n"), grammar, report)
    return grammar, report


def build(text):
    return morphc.build(morphc.Source("test.lexd", text.replace(";", "\n")))


class Numbered(dict):
    def __missing__(self, pair):
        return self.setdefault(pair, len(self))


def acceptor(text, labels):
    grammar, report = read(text)
    assert not report.errors, report.diagnostics
    return minimal(LexiconBuilder(grammar.lexicons, None, labels, 10**6).build().to_fst())


def minimal(fst):
    return pynini.determinize(fst.rmepsilon()).minimize()


def paths(text, longest=12):
    """Each path of at most `longest` pairs, as a list of `a` and `a:b`."""
    labels = Numbered({("", ""): 0})
    fst = acceptor(text, labels)
    names = [left if left == right else f"{left}:{right}" for left, right in labels]
    pending = [(fst.start(), [])] if fst.num_states() else []
    for state, path in pending:
        if len(path) < longest:
            pending += [(arc.nextstate, [*path, names[arc.ilabel]]) for arc in fst.arcs(state)]
    return sorted(path for state, path in pending if float(fst.final(state)) == 0)


def words(text, longest=12):
    return sorted("".join(path) or "-" for path in paths(text, longest))


def found(text, severity):
    diagnostics = read(text)[1].diagnostics
    return [
        f"{each.span.line}:{each.span.column} {each.message}"
        for each in diagnostics
        if each.severity == severity and (each.label or "MAX_" in each.message)
    ]


def test_a_grammar_is_built_and_answers():
    morphology = build(
        "PATTERNS;:Number Noun [<n>:] Number:"
        ";LEXICON Number;<sg>:ki;<pl>:vi;LEXICON Noun;kiti:ti  # chair;kisu:su"
    ).load()
    assert morphology.analyze("visu") == ["kisu<n><pl>"]
    assert sorted(FullForms(morphology, "generate").pairs()) == [
        ("kisu<n><pl>", "visu"),
        ("kisu<n><sg>", "kisu"),
        ("kiti<n><pl>", "viti"),
        ("kiti<n><sg>", "kiti"),
    ]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("ab<n>:c{A}", ["a:c", "b:{A}", "<n>:"]),
        (":a", [":a"]),
        (":", []),
        ("10+%@", ["1", "0", "+", "%", "@"]),
        (r"\<a\ \#\:\\\[>/", ["<", "a", " ", "#", ":", "\\", "[", ">", "/"]),
        ("a\\ ", ["a", " "]),
        ("\t a\t# b c", ["a"]),
        ("<a \t b>", ["<a b>"]),
        ("a[x]b:c", ["a:c", "b:"]),
        ("x\u0304\u0301y", ["x\u0304\u0301", "y"]),
        ("x\\\u0304", ["x", "\u0304"]),
        ("x:\u0304", ["x:\u0304"]),
        ("[\u0304", ["[\u0304"]),
        ("क्षिक", ["क्षि", "क"]),
        ("👍🏽🇹🇷🇹🇷", ["👍🏽", "🇹🇷", "🇹🇷"]),
        ("/a<n>:b\t c/", ["a:b", "<n>: ", ":c"]),
    ],
)
def test_symbols_and_their_alignment(entry, expected):
    assert paths(f"PATTERNS;A;LEXICON A;{entry}") == [expected]


def test_neighbouring_columns_are_aligned_one_by_one():
    text = "PATTERNS;T(1) T(2) T(3);LEXICON T(3);ab:c d:ef g"
    assert paths(text) == [["a:c", "b:", "d:e", ":f", "g"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A [c];PATTERNS;[d]" + AB, "ac bc d"),
        ("P P;PATTERN P;A" + AB, "aa ab ba bb"),
        ("A A" + AB, "aa bb"),
        ("A [-] A" + AB, "a-a b-b"),
        ("A (A)" + AB, "aa ab ba bb"),
        ("A B" + AB + ";ALIAS A B;LEXICON A;c", "aa ab ba bb ca cb"),
        (":A [c] A:" + AB, ":aca: :bcb:"),
        ("T(2) A T(1) A" + AB + TWO, "1aaa 1bab 2aba 2bbb"),
        ("T(1):T(2)" + TWO, "a:1 b:2"),
        ("A:T(2) T" + AB + TWO, "a:1a b:2b"),
        ("B:A;LEXICON B;1;LEXICON B;2" + AB, "1:b 2:a"),
        ("T?(1) [c] T?(2)" + TWO, "ac1 bc2 c"),
        ("T(1)? [c] T(2)?" + TWO, "ac ac1 bc bc2 c c1 c2"),
        ("T(1)|[c] T(2)" + TWO, "a1 b2 c1 c2"),
        ("[c] A | [d] [e]" + AB, "cae cbe cde"),
        ("([a] [b]?)|[ c ] [] [d]", "abd ad cd"),
        ("[a] < [b] < [c] > [d] > [e]", "abc abcd abcde bc bcd bcde c cd cde"),
        ("T(1) < T(2)[x]" + TWO, "1 a1"),
        ("T(1) > T(2)[x]" + TWO, "a a1 b"),
        ("Root Keys;LEXICON Root;a;PATTERN Keys;[b]", "ab"),
        ("Pet[x]" + PETS, "cat eel"),
        ("Pet[-x]" + PETS, "dog fox"),
        ("Pet[x -y]" + PETS, "cat"),
        ("Pet[x][y]" + PETS, "eel"),
        ("Pet[|[x,y]]" + PETS, "cat dog eel"),
        ("Pet[^[x,y]]" + PETS, "cat dog"),
        ("T(1)[x]:T(2)" + TWO, "a:1"),
        ("T(1)[x];[c]" + TWO, "c"),
        ("A[x];LEXICON A[x];a;b[-x];LEXICON A;c", "a"),
        ("A[x,y];LEXICON A [x]:[y];a", "a"),
        ("A[y];LEXICON A;a[x]:b[y];c[y]:d[x]", "a:b"),
        ("(A B)[x];LEXICON A;a[x];b;ALIAS A B", "aa ab ba"),
        ("P[-x];PATTERN P;A B;A[x];LEXICON A;a[x];b;ALIAS A B", "bb"),
        ("(A B)[^[x,y]];LEXICON A;a[x];b[y];c;ALIAS A B", "aa ac bb bc ca cb"),
        ("(A > [c])[x];LEXICON A;a[x];b", "a ac b bc"),
        ("[c] A[x]?;[d]" + AB, "d"),
        ("[/a(b|cd)?[x-z]/]", "abx aby abz acdx acdy acdz ax ay az"),
        ("[/[ab]:[c-]/]", "a:- a:c b:- b:c"),
        ("R(1) [-] R(2);LEXICON R(2);/a|b/[x] 1;c /2|3/", "a-1 b-1 c-2 c-3"),
        ("", ""),
    ],
)
def test_patterns(text, expected):
    assert words(f"PATTERNS;{text}") == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[c] A*" + AB, "c ca caa cab cb cba cbb"),
        ("A+ [c]" + AB, "aac abc ac bac bbc bc"),
        ("A+ A" + AB, "aa aaa bb bbb"),
        ("[c] ([a] [b]?)+", "ca caa cab"),
        ("[/a(b)*/];[/(c)+/]", "a ab abb c cc ccc"),
        ("([a])+ [b];[c]", "aab aac ab ac c"),
        ("(([a])+) [b];[c]", "aab ab c"),
        ("[a]+ ([b])*", "a aa aaa aab ab aba abb"),
        ("[/a|(b)+/]", "a ab abb b bb bbb"),
        ("[/a|(b)+()/]", "a b bb bbb"),
        ("([a] [b]*)? [c]", "abc ac c"),
    ],
)
def test_repetitions_up_to_three_symbols(text, expected):
    assert words(f"PATTERNS;{text}", 3) == expected.split()


def test_lexicons_have_readable_names_and_entries_their_lines():
    grammar, _ = read("PATTERNS;Pet[x] [s];T(1) [-] T(2)" + PETS + TWO + AB)
    lines = {
        name: [entry.span.line for entry in lexicon.entries]
        for name, lexicon in grammar.lexicons.items()
    }
    assert lines == {
        ROOT: [2, 3],
        "Pet[x]": [5, 7],
        "[s], line 2:8": [2],
        "T(1), line 3": [10, 11],
        "[-], line 3:6": [3],
        "T(2)": [10],
        "T(2) #2": [11],
    }


def test_entries_that_owe_the_same_share_what_follows():
    stems = "".join(f";s{number} <{number % 2}>" for number in range(500))
    grammar, _ = read("PATTERNS;S(1) [-] S(2);LEXICON S(2)" + stems)
    assert len(grammar.lexicons) == 5


def test_blanked_lines_are_left_out():
    grammar, _ = read("PATTERNS;A" + AB, "PATTERNS;A;LEXICON A; ;b")
    assert [(e.lexical, e.span.line) for e in grammar.lexicons["A"].entries] == [(("b",), 5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A;LEXICON A;a<n", "4:2 this `<` is never closed"),
        ("A;LEXICON A;a:{A", "4:3 this `{` is never closed"),
        ("A;LEXICON A;a]", "4:2 `]` is not understood here"),
        ("A;LEXICON A;a\\", "4:2 this backslash escapes nothing"),
        ("A;LEXICON A;a:b:c", "4:4 this is a second colon"),
        ("A;LEXICON A;a b", "4:1 `A` has 1 column, and this entry has 2"),
        ("A;LEXICON A(2);a", "4:1 `A` has 2 columns, and this entry has 1"),
        ("A;LEXICON A;a[x", "4:2 this list of tags is never closed"),
        ("A;LEXICON A;a[x][y]", "4:5 this side already has its tags"),
        ("A;LEXICON A;a[-x]", "4:2 `x` is not a default tag"),
        ("A;LEXICON A;a[|[x,y]]", "4:2 an entry has plain tags"),
        ("A;LEXICON A[-x];a", "3:10 default tags are plain tags"),
        ("A;LEXICON A", "3:9 lexicon `A` is empty"),
        ("A;LEXICON A B;a", "3:11 `B` is not understood here"),
        ("A" + AB + ";LEXICON A(2);a b", "6:9 `A` has another number of columns on line 3"),
        ("A" + AB + ";PATTERN A;[a]", "6:9 `A` names both a lexicon and a pattern"),
        ("B;ALIAS A B" + AB, "3:7 no lexicon above is named `A`"),
        ("B" + AB + ";ALIAS A B;c", "7:1 this line is in no block"),
        ("[/a*/]", "2:4 in a regular expression, `*` follows a bracketed group"),
        ("[/(a/]", "2:5 this regular expression is not closed properly"),
        ("[/a)/]", "2:4 this regular expression is not closed properly"),
        ("A;LEXICON A;/a", "4:3 this regular expression is not closed properly"),
        ("A;LEXICON A;/[a/", "4:2 this `[` is never closed"),
        ("[/[z-a]/]", "2:3 `z-a` is not a range"),
        ("[/a:b:c/]", "2:6 this is a second colon"),
        ("[/a/b]", "2:5 text follows a regular expression"),
        ("A:;LEXICON A;/a/", "2:1 the regular expression on line 4 has no separate sides"),
        ("[a b]", "2:4 this anonymous lexicon is not closed"),
        ("([a]", "2:5 a `(` is never closed"),
        ("[a])", "2:4 `)` is not understood here"),
        ("[a] |", "2:6 a name is missing after `|`"),
        ("[a] > [b] < [c]", "2:11 `<` is not understood here"),
        ("[a] ?", "2:5 `?` is not understood here"),
        ("A[x, y]" + AB, "2:5 a tag is missing here"),
        ("A[x,-x]" + AB, "2:2 this has both `x` and `-x`"),
        ("A(0)" + AB, "2:2 `(0)` is not a number of a column"),
        ("A(2)" + AB, "2:1 `A` has no column 2"),
        ("A:Pet" + AB + PETS, "2:1 `A` and `Pet` cannot be paired entry by entry"),
        ("A?(1) A" + AB, "2:7 `A` is optional in only a part of this line"),
        ("Pat" + PETS, "2:1 no lexicon or pattern is named `Pat`"),
        ("P;PATTERN P", "2:1 pattern `P` has no lines"),
        ("P:;PATTERN P;[a]", "2:1 `P` is a pattern, and only a lexicon has sides and columns"),
        ("P;PATTERN P;[a] Q?;PATTERN Q;(P)", "6:2 a pattern contains itself: P -> Q -> P"),
        ("(" * 201 + ")" * 201, "2:1 brackets are nested deeper than MAX_NESTING, 200 levels"),
        ("A|T " * 40 + AB + TWO, "2:1 written out, this passes MAX_EXPANSION, 1,000,000 symbols"),
        ("[/[一-龥]:[一-龥]/]", "2:1 written out, this passes MAX_EXPANSION, 1,000,000 symbols"),
    ],
)
def test_errors(text, expected):
    assert found(f"PATTERNS;{text}", "error") == [expected]
    assert read(f"PATTERNS;{text}")[0] == Grammar(unread={"lexicon", ROOT})


def test_a_long_chain_of_patterns_is_refused():
    text = "PATTERNS;P0" + "".join(f";PATTERN P{n};P{n + 1}" for n in range(300))
    assert found(text, "error") == ["402:1 patterns are nested deeper than MAX_NESTING, 200 levels"]


def test_one_run_finds_several_errors_and_no_echoes():
    with pytest.raises(morphc.CompileError) as raised:
        build("PATTERNS;Pat Bad Other;[a] |;LEXICON Bad;a<" + PETS)
    assert [(d.span.line, d.span.column) for d in raised.value.diagnostics] == [
        (2, 1),
        (2, 9),
        (3, 6),
        (5, 2),
    ]
    assert raised.value.diagnostics[0].label == "did you mean `Pet`?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pet;Pet[z]" + PETS, "3:1 no entry of `Pet` has the tag `z`"),
        ("(Pet)[-z]" + PETS, "2:1 no entry has the tag `z`"),
        ("A;A[x,y];LEXICON A;a[x];b[y]", "3:1 `A[x,y]` selects nothing"),
        ("P[x];PATTERN P;Pet;[a]" + PETS, "5:1 no word comes from this line"),
        ("[a]" + AB, "3:9 lexicon `A` is not used"),
        ("[a];PATTERN P;[b]", "3:9 pattern `P` is not used"),
        ("[a];() B", "3:4 no lexicon or pattern is named `B`"),
        ("", "1:1 this grammar has no words"),
        ("[a<n:b<pl>]", "2:1 `<n:b<pl>` is read as one symbol"),
        ("[a\xa0]", "2:3 this no-break space is read as a letter"),
        ("A" + AB + ";LEXICON", "6:1 `LEXICON` without a name opens no block"),
        ("[a[x]:b[y]]", "2:3 these tags are ignored"),
        ("Pet[x][-x]" + PETS, "2:7 this second list of tags is ignored"),
        ("Pet Pet[-x,|[x]]" + PETS, "2:8 these tags contradict each other"),
        ("[/a[]/]", "2:4 this class is empty, and stands for nothing"),
        ("P?(1);PATTERN P;[a]", "2:1 this `?` has no effect on a pattern"),
        ("(Pet > [s])[x]" + PETS, "2:1 as in lexd, a line with a sieve passes these tags"),
        ("([a])+;[b]", "2:1 as in lexd, any line of this pattern can follow this repetition"),
        ("[a]+ ([b])*", "2:6 as in lexd, this repetition mixes with the one before it"),
        ("[a] > ([b])+ [c]", "2:7 as in lexd, a word can end after this repetition"),
        ("[a] [b]+ < [c]", "2:5 as in lexd, this repetition can occur without what precedes it"),
        ("[/a|(b)+/]", "2:1 as in lexd, the last repetition can also follow the other choices"),
    ],
)
def test_warnings(text, expected):
    assert found(f"PATTERNS;{text}", "warning") == [expected]


def test_a_lexicon_is_used_through_its_alias():
    assert read("PATTERNS;B" + AB + ";ALIAS A B")[1].diagnostics == []


def test_many_warnings_of_a_kind_are_summed_up():
    _, report = read("PATTERNS;[a]" + "".join(f";LEXICON L{n};a" for n in range(6)))
    assert [each.notes for each in report.diagnostics] == [
        (),
        (),
        (
            "3 more of this kind (unused):",
            *(f"test.lexd:{2 * n + 3}:9: lexicon `L{n}` is not used" for n in (3, 4, 5)),
        ),
    ]


@pytest.mark.skipif(not shutil.which("lexd"), reason="needs lexd")
def test_random_grammars_equal_those_of_lexd():
    compared = 0
    for seed in range(60):
        text, labels = random_lexd(seed), Numbered({("", ""): 0})
        if (theirs := by_lexd(text, labels)) is not None:
            ours, theirs = acceptor(text, labels), minimal(theirs)
            assert ours.num_states() == theirs.num_states(), text
            assert not ours.num_states() or pynini.equivalent(ours, theirs), text
            compared += 1
    assert compared > 40
