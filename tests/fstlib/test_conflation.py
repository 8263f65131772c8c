"""Corpus-based stemming, from Python and with `morph refine` and `morph stem --table`."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from building import run

import fstlib
from fstlib.conflation import Settings, StemTable, cooccurrence, refine
from fstlib.conflation.partitions import MAX_EXACT_WORDS, components, optimal_partition
from fstlib.errors import InputError

TEXTS = ["The arm broke, and the arm and arms healed."] * 6 + ["Armed men, arming for war."] * 5
TABLE = "word\tstem\tkey\narm\tarm\tarm\narms\tarm\tarm\narming\tarm\tarm_2\n"


@pytest.fixture(scope="module")
def en():
    return fstlib.load("en")


def first_three(word):
    return word[:3]


def random_scores(random, size):
    pairs = combinations(range(size), 2)
    return {pair: random.random() for pair in pairs if random.random() < 0.6}


def worth(parts, scores, cost):
    return sum(scores.get(pair, 0) - cost for part in parts for pair in combinations(part, 2))


def all_partitions(size):
    if not size:
        yield []
        return
    for parts in all_partitions(size - 1):
        yield [*parts, [size - 1]]
        for grown in parts:
            yield [[*part, size - 1] if part is grown else part for part in parts]


@pytest.mark.parametrize("window", [2, 7, 10**30])
@pytest.mark.parametrize("batch", [20, 10_000])
def test_scores_are_those_of_the_formula(window, batch, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_BATCH_WORDS", batch)
    random, words = Random(1), ["a1", "a2", "a3", "b1", "b2", "c"]
    documents = [random.choices(random.sample(words, 3), k=random.randrange(30)) for _ in range(25)]
    counts = Counter(word for each in documents for word in each)
    near = Counter(
        frozenset((a, b))
        for each in documents
        for (i, a), (j, b) in combinations(enumerate(each), 2)
        if a != b and j - i < window
    )
    k = near.total() / sum(counts[a] * counts[b] for a, b in combinations(words, 2))
    expected = {
        frozenset((a, b)): excess / (counts[a] + counts[b])
        for a, b in combinations(words, 2)
        if a[0] == b[0] and (excess := near[frozenset((a, b))] - k * counts[a] * counts[b]) > 0
    }
    found = {
        frozenset((each.words[a], each.words[b])): score
        for each in cooccurrence.scored_classes(documents, lambda word: word[0], window)
        for (a, b), score in each.scores.items()
    }
    assert expected
    assert found == pytest.approx(expected)


def test_a_weak_link_joins_a_component_but_not_a_partition():
    scores = {(0, 1): 0.3, (0, 2): 0.012, (2, 3): 0.01}
    assert components(range(4), scores, 0.01) == [[0, 1, 2], [3]]
    assert optimal_partition([0, 1, 2, 3], scores, 0.011) == [[0, 1], [2], [3]]


@pytest.mark.parametrize("seed", range(14))
def test_no_partition_is_better_than_the_optimal(seed):
    size = seed % 7 + 1
    scores = random_scores(Random(seed), size)
    found = optimal_partition(list(range(size)), scores, 0.3)
    assert sorted(word for part in found for word in part) == list(range(size))
    best = max(worth(parts, scores, 0.3) for parts in all_partitions(size))
    assert worth(found, scores, 0.3) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(5))
def test_a_large_class_is_split_by_the_best_join_each_time(seed):
    size = 2 * MAX_EXACT_WORDS
    scores = random_scores(Random(seed), size)
    parts = [[word] for word in range(size)]
    while True:
        gain, a, b = max(
            (worth([sorted(a + b)], scores, 0.3) - worth([a, b], scores, 0.3), a, b)
            for a, b in combinations(parts, 2)
        )
        if gain <= 0:
            break
        parts = [sorted(a + b), *(part for part in parts if part not in (a, b))]
    assert optimal_partition(list(range(size)), scores, 0.3) == sorted(parts)


@pytest.mark.parametrize("method", ["components", "partition"])
def test_words_that_never_meet_get_different_keys(en, method):
    table = refine(en, TEXTS, Settings(method), stemmer=first_three)
    assert table.stem_text("ARMS, arm; Armed arming!") == "arm, arm; arm_2 arm_2!"
    assert table.stem("Armour") == "arm"


def test_a_rare_word_keeps_its_stem(en):
    texts = [*TEXTS, "Armadillos dig."]
    assert refine(en, texts, stemmer=first_three).stem("armadillos") == "arm"
    strict = refine(en, texts, Settings(min_count=1), stemmer=first_three)
    assert strict.stem("armadillos") == "arm_3"


@pytest.mark.parametrize("name", ["keys.tsv", "keys.csv", "keys.jsonl", "keys"])
def test_a_saved_table_is_read_back(en, tmp_path, name):
    table = refine(en, TEXTS, stemmer=first_three)
    table.save(tmp_path / name)
    assert StemTable.open(en, tmp_path / name, stemmer=first_three).rows == table.rows != ()


def test_case_is_that_of_the_language():
    tr = fstlib.load("tr")
    table = refine(tr, ["ışık ışığı söndü"] * 6 + ["IŞIKLAR yandı"] * 5)
    assert table.stem_text("Işıklar IŞIĞI ışıktan") == "ışık_2 ışık ışık"


def test_a_spreadsheet_may_save_the_table(en, tmp_path):
    path = tmp_path / "keys.csv"
    path.write_text("Key;Word;Stem\r\n;;\r\nDOG_2;Dogs ;dog\r\n", encoding="utf-8-sig")
    assert StemTable.open(en, path).stem_text("dog dogs") == "dog dog_2"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no table"),
        (b"some\tthing\n", "no column is named `word`"),
        (b"word\tkey\ndogs\tdog\n", ":2: this row has no `stem`"),
        (b"word\tstem\tkey\ndogs\tdog\n", "line 2: this row has 2 cells"),
        (b"word\tstem\tkey\nd\xf6gs\tdog\tdog\n", "line 2: these bytes are not utf-8"),
        (b"word\tstem\tkey\ndogs\tdog\tx\nDogs\tdog\ty\n", ":3: `dogs` has the key `y` here"),
        (b"word\tstem\tkey\nevler\tev\tev_2\n", "give the grammar that the table was made with"),
    ],
)
def test_a_bad_table_gives_its_fault(en, tmp_path, content, message):
    (tmp_path / "keys.tsv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        StemTable.open(en, tmp_path / "keys.tsv")


@pytest.mark.parametrize(
    "wrong", [{"method": "x"}, {"window": 1}, {"cost": -1}, {"threshold": float("nan")}]
)
def test_a_bad_setting_is_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Settings(**wrong)


def test_a_corpus_needs_words(en):
    with pytest.raises(InputError, match="no words"):
        refine(en, ["", "..."])


def test_the_commands_make_and_run_a_table(tmp_path):
    corpus, keys = tmp_path / "corpus.tsv", tmp_path / "keys.tsv"
    corpus.write_text("\n".join(["text", *TEXTS]))
    assert run("morph", "refine", "-g", "en", corpus, "-o", keys).returncode == 0
    assert keys.read_text() == TABLE
    stemmed = run("morph", "stem", "-g", "en", "--table", keys, input="Arming mice, arms\n")
    assert stemmed.stdout == "arm_2 mouse, arm\n"
    assert "would be overwritten" in run("morph", "refine", "-g", "en", corpus, "-o", corpus).stderr
