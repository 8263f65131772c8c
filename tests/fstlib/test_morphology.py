"""The Python interface, with both lookup strategies."""

import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
import sample
from building import STRATEGIES, build, load

import fstlib


@pytest.fixture(scope="module", params=STRATEGIES)
def grammar(request):
    return load(sample.TEXT, **STRATEGIES[request.param])


@pytest.mark.parametrize(
    ("word", "analyses"),
    [
        ("foxes", ["fox+Noun+Pl"]),
        ("foxs", []),
        ("", []),
        ("kaya", ["kaya+Noun+Sg"]),
        ("Kaya", ["kaya+Noun+Sg", "Kaya+Noun+Prop"]),
        ("KAYA", ["kaya+Noun+Sg", "Kaya+Noun+Prop"]),
        ("ANKARA", ["Ankara+Noun+Prop"]),
        ("ankara", []),
        ("ILIK", ["ılık+Noun+Sg"]),
        ("İLİK", []),
        ("İZMİR", ["İzmir+Noun+Prop"]),
        ("ÇİÇEK", ["çiçek+Noun+Sg"]),
        ("ΟΔΟΣ", ["οδος+Noun+Sg"]),
        ("MCDONALD", ["McDonald+Noun+Prop"]),
        ("TBMM’YA", ["TBMM+Noun+Prop+Dat"]),
        ("Ankara’ya", ["Ankara+Noun+Prop+Dat"]),
        (" \tfox\u00a0\u3000", ["fox+Noun+Sg"]),
        ("ice Cream", ["ice cream+Noun+Sg"]),
        (unicodedata.normalize("NFD", " İZMİR"), ["İzmir+Noun+Prop"]),
        ("fox\0", []),
        ("😀", []),
    ],
)
def test_analysis(grammar, word, analyses):
    assert grammar.analyze(word) == analyses


def test_exact_takes_a_word_as_it_is(grammar):
    assert grammar.analyze("Kaya", exact=True) == ["Kaya+Noun+Prop"]
    assert not any(grammar.analyze(word, exact=True) for word in ("KAYA", " fox", "Ankara’ya"))


def test_guesses_come_on_request_and_only_where_nothing_is_known(grammar):
    assert grammar.analyze("猫😀çs") == []
    guesses = grammar.analyze("猫😀çs", guess=True)
    assert [(a, a.weight, a.guessed) for a in guesses] == [
        ("猫😀ç+Noun+Pl", 9, True),
        ("猫😀çs+Noun+Sg", 9.25, True),
    ]
    assert [(a, a.guessed) for a in grammar.analyze("FOXES", guess=True)] == [
        ("fox+Noun+Pl", False)
    ]
    assert grammar.analyze("WUG", guess=True) == ["WUG+Noun+Sg", "Wug+Noun+Sg", "wug+Noun+Sg"]
    assert grammar.generate("zyx+Noun+Pl") == []
    assert grammar.generate("zyx+Noun+Pl", guess=True) == ["zyxes"]


def test_a_variant_is_analysed_and_never_generated(grammar):
    assert grammar.analyze("colors") == ["colour+Noun+Pl"]
    assert grammar.generate("colour+Noun+Pl") == ["colours"]


def test_the_parts_of_an_analysis(grammar):
    [analysis] = grammar.analyze("geltmek")
    assert isinstance(analysis, str)
    assert (analysis.lemma, analysis.pos) == ("gel", "Noun")
    assert analysis.tags == ("Verb", "^DB", "Verb", "Caus", "^DB", "Noun", "Inf")
    assert analysis.features == {"VerbForm": "Vnoun", "Voice": "Cau"}
    assert [a.in_tagset("upos") for a in grammar.analyze("Kaya")] == ["NOUN", "PROPN"]
    copy = pickle.loads(pickle.dumps(grammar.analyze("kaya")[0]))
    assert (copy, copy.lemma, copy.weight) == ("kaya+Noun+Sg", "kaya", 1.25)


def test_the_lemma_is_the_roots():
    grammar = load('lexicon Root\n    +Neg"C++"+Noun"x"+Adj : a\n    b\n')
    assert [(a.lemma, a.pos) for word in "ab" for a in grammar.analyze(word)] == [
        ("C++", "Adj"),
        ("b", None),
    ]


def test_segments_are_in_the_users_spelling(grammar):
    assert grammar.segment("foxes") == [["fox", "es"]]
    assert grammar.segment(" GELTDİM") == [["GEL", "T", "Dİ", "M"]]
    assert grammar.segment("Kaya") == [["Kaya"]]
    stem = unicodedata.normalize("NFD", "çiçek")
    assert grammar.segment(stem + "s") == [[stem, "s"]]
    assert grammar.segment("wugs") == []
    assert grammar.segment("wugs", guess=True) == [["wug", "s"], ["wugs"]]


def test_lemmas(grammar):
    assert [grammar.lemmatize(word) for word in ("Foxes", "wugs", "q")] == ["fox", "wug", "q"]
    assert grammar.lemmatize_text("Foxes,  (Ankara’ya)\ngeldim!") == "fox,  (Ankara)\ngel!"


def test_the_limit_on_a_word(grammar):
    assert grammar.analyze("1" * 1024) == ["1" * 1024 + "+Noun+Sg"]
    for method in grammar.analyze, grammar.generate, grammar.segment, grammar.paradigm:
        with pytest.raises(fstlib.LimitError, match="MAX_WORD_LENGTH"):
            method("1" * 1025)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_limit_on_results(strategy):
    grammar = load(
        "lexicon Root\n    x : a -> (Root)\n    y : a -> (Root)\n", **STRATEGIES[strategy]
    )
    analyses = grammar.analyze("a" * 16)
    assert len(set(analyses)) == 2**16
    assert analyses == sorted(analyses)
    with pytest.raises(fstlib.LimitError, match="MAX_RESULTS"):
        grammar.analyze("a" * 1000)
    assert grammar.analyze("a") == ["x", "y"]


def test_a_search_that_cannot_end_is_stopped():
    text = "lexicon Root\n    x : a -> Root\n    y : aa -> Root\n    b\n"
    assert load(text).analyze("a" * 200) == []
    with pytest.raises(fstlib.LimitError, match="MAX_SEARCH_STEPS"):
        load(text, two_pass_bytes=0).analyze("a" * 200)


def test_what_is_no_text_is_refused(grammar):
    with pytest.raises(TypeError):
        grammar.analyze(b"fox")
    with pytest.raises(fstlib.InputError):
        grammar.analyze("fox\udcff", guess=True)


def test_a_morphology_is_immutable_and_safe_across_threads(grammar):
    with pytest.raises(AttributeError):
        grammar.analyze = None
    words = ["Kaya", "foxes", "geltdim", "TBMM’YA", "çiçek".upper(), "e\u0301"] * 3000
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: [grammar.analyze(w, True) for w in words], range(4)))
    assert results == [[grammar.analyze(word, True) for word in words]] * 4


def test_a_morphology_can_be_sent_to_a_worker():
    english = fstlib.load("en")
    assert len(pickle.dumps(english)) < 200
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(english.lemmatize, "foxes").result() == "fox"


def test_a_pickle_notices_that_its_file_has_changed(tmp_path):
    path = tmp_path / "g.mfst"
    build("lexicon Root\n    a\n", output=path)
    old = fstlib.load(path)
    data = pickle.dumps(old)
    build("lexicon Root\n    b\n", output=path)
    assert old.analyze("a") == ["a"]
    with pytest.raises(fstlib.GrammarFileError, match="has changed"):
        pickle.loads(data)


def test_the_runtime_needs_none_of_the_compilers_libraries():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['morphc', 'pynini', 'lark', 'numpy']));"
        "import fstlib; g = fstlib.load('en');"
        "print(g.lemmatize('foxes'), g.segment('foxes'), next(g.conjugate('go'))[1])"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b"fox [['fox', 'es']] go\n"
