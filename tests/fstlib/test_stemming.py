"""Lemmas and keys for search, of words and of running text."""

import morphc
import pytest
import sample
from building import ROOT, STRATEGIES, build, load, run

import fstlib


@pytest.fixture(scope="module", params=STRATEGIES)
def grammar(request):
    return load(sample.TEXT, **STRATEGIES[request.param])


@pytest.mark.parametrize(
    ("words", "key"),
    [
        (["fox", "foxes", " FOXES "], "fox"),
        (["Ankara", "ankara'ya", "ANKARA’YA"], "ankara"),
        (["İzmir'ya", "izmir'ya", "I\u0307ZMI\u0307R"], "izmir"),
        (["ILIKS", "ılık"], "ılık"),
        (["colors", "colour"], "colour"),
        (["ice creams"], "ice"),
        (["Wugs", "wug"], "wug"),
        (["Z"], "z"),
        (["猫"], "猫"),
        (["", " "], ""),
    ],
)
def test_the_forms_of_a_word_share_a_key_in_any_case(grammar, words, key):
    assert [grammar.stem(word) for word in words] == [key] * len(words)


def test_the_lemma_is_that_of_the_first_analysis():
    for name, text in (
        ("tr", "Kitabı yüzünden evin 3'üncü Ankara'ya + zorblaklara"),
        ("en", "Saw left + wugs"),
    ):
        grammar = fstlib.load(name)
        for word in text.split():
            assert grammar.lemmatize(word) == grammar.analyze(word, guess=True)[0].lemma
    odd = load('lexicon Root\n    +Neg"C++"+Noun : a\n    "b+N"+Noun : b\n')
    assert [odd.lemmatize("a"), odd.lemmatize("b"), odd.stem("a")] == ["C++", "b+N", "c++"]


@pytest.mark.parametrize(
    ("name", "words", "key"),
    [
        ("tr", "odun odunlar odunu", "odun"),
        ("tr", "ilke ilkeler", "ilke"),
        ("tr", "müdür müdürler", "müdür"),
        ("tr", "zorblak zorblaklar zorblakta", "zorblak"),
        ("tr", "kağıt kâğıt kâğıtlar", "kağıt"),
        ("tr", "aile ailesi ailelerimizden", "aile"),
        ("tr", "kitap kitabı KİTAPLARDA", "kitap"),
        ("en", "compress compressed compression compressions", "compress"),
        ("en", "behavior behaviour behaviours", "behavior"),
        ("en", "university universities", "university"),
        ("en", "news", "news"),
    ],
)
def test_a_plain_stem_is_its_own_key(name, words, key):
    assert {fstlib.load(name).stem(word) for word in words.split()} == {key}


def test_running_text_keeps_its_layout_addresses_and_abbreviations(tmp_path):
    build(sample.TEXT, output=tmp_path / "g")
    text = "  Foxes,\t(foxes.)\r\n\r\nfoxes@foxes.org http://x/foxes 1,000 Ankara’ya\r\n"
    expected = "  fox,\t(foxes.)\r\n\r\nfoxes@foxes.org http://x/foxes 1,000 Ankara\r\n"
    assert run("morph", "lemmatize", "-g", tmp_path / "g", input=text).stdout == expected
    assert run("morph", "stem", "-g", tmp_path / "g", input=text).stdout == expected.lower()
    long_line = "foxes " * 50_000
    assert (
        run("morph", "stem", "-g", tmp_path / "g", input=long_line).stdout == "fox " * 50_000 + "\n"
    )


def test_a_stemmer_without_a_lexicon_comes_from_the_suffixes_and_rules():
    stemmer = morphc.build(ROOT / "grammars/examples/english.morph", stemmer=True).load()
    assert [stemmer.stem(word) for word in ("doxes", "drags", "fored")] == ["dox", "drag", "for"]
    assert stemmer.generate("poppy+Noun+Pl") == ["poppies"]


def test_a_stemmer_takes_no_stems_from_the_keys():
    keys = "lexicon Keys\n    happy : happiness\n"
    text = f"lexicon Root -> Number\n    cat\nlexicon Number\n    +Sg : 0\n    +Pl : s\n{keys}"
    assert load(text, stemmer=True).stem("tacts") == "tact"
