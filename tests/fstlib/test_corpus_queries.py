"""The statistics of a corpus, against counts made by hand or in plain Python."""

import io
import json
import math
import random
from collections import Counter

import pytest
from scipy.stats import chi2_contingency

import fstlib
from fstlib import corpus as stats
from fstlib.cli.corpus import PROGRAM
from fstlib.errors import InputError

TR = fstlib.load("tr")
DOCUMENTS = [
    ("Ali", "roman", "1920-03-01", "Çocuk mektebe gitti. Mektep ve kitap güzeldir."),
    ("Ali", "roman", "1950", "Çocuk okula gitti, mektebi unuttu. IŞIK yandı."),
    ("O'Can", "haber", "1990", "Merkez bankası açıklama yaptı. Merkez bankası okul açtı."),
    ("O'Can", "haber", "", "Türkçe kitapları okulda okudu."),
]


def built(folder, documents):
    names = "author", "genre", "date", "text"
    lines = (json.dumps(dict(zip(names, each, strict=True))) + "\n" for each in documents)
    (folder / "a.jsonl").write_text("".join(lines))
    stats.build(folder / "c", folder / "a.jsonl", TR)
    return stats.Corpus(folder / "c")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return built(tmp_path_factory.mktemp("small"), DOCUMENTS)


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """A corpus whose words follow Zipf's law with the exponent 1, and its sentences."""
    chance, words = random.Random(1), [f"x{a}{b}" for a in "abcdefgh" for b in "klmnop"]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    sentences = [chance.choices(words, weights, k=chance.randint(1, 9)) for _ in range(3000)]
    texts = ("\n\n".join(map(" ".join, sentences[n : n + 100])) for n in range(0, 3000, 100))
    documents = [("", "ab"[n % 2], "", text) for n, text in enumerate(texts)]
    return built(tmp_path_factory.mktemp("drawn"), documents), sentences


def counts(report):
    return {row[1]: row[2] for row in report.rows}


def test_the_frequency_dictionary(corpus):
    assert stats.frequencies(corpus, top=2).rows == [
        (1, "mektep", 3, pytest.approx(3e6 / 26), pytest.approx(300 / 26)),
        (2, "okul", 3, pytest.approx(3e6 / 26), pytest.approx(600 / 26)),
    ]
    assert counts(stats.frequencies(corpus, "form"))["ışık"] == 1
    assert counts(stats.frequencies(corpus, words="function")) == {"ve": 1}
    last = corpus.where(date="")
    assert counts(stats.frequencies(last, "letter"))["k"] == 4
    assert counts(stats.frequencies(last, "tag"))["Loc"] == 1
    assert {"da", "du"} <= counts(stats.frequencies(last, "suffix")).keys()
    syllables = ["türk", "çe", "ki", "tap", "la", "rı", "o", "kul", "da", "o", "ku", "du"]
    assert counts(stats.frequencies(last, "syllable")) == Counter(syllables)


def test_choosing_documents(corpus):
    assert stats.summary(corpus, "author").column("words") == [14, 12]
    assert stats.summary(corpus.where(author="O'Can", year="1950..")).column("tokens") == [10]
    with pytest.raises(InputError, match="try haber, roman"):
        stats.summary(corpus.where(genre="' OR true --"))
    with pytest.raises(InputError, match="no document has a field"):
        stats.summary(corpus, "1; DROP")
    with pytest.raises(InputError, match="the query is empty"):
        corpus.sql("")


def test_a_concordance_stays_in_its_document_and_a_phrase_in_its_sentence(corpus):
    assert stats.concordance(corpus, "MEKTEP", width=2, show=["year"]).rows == [
        ("Çocuk", "mektebe", "gitti.", "1920"),
        ("gitti.", "Mektep", "ve kitap", "1920"),
        ("gitti,", "mektebi", "unuttu.", "1950"),
    ]
    found = {
        "/Dat git": ["mektebe gitti", "okula gitti"],
        "okul/NOUN+Case=Loc": ["okulda"],
        "kitapl*": ["kitapları"],
        ". mektep": [],
        "(": [],
    }
    for query, matches in found.items():
        assert stats.concordance(corpus, query).column("match") == matches
    assert len(stats.concordance(corpus, "mektep", match="form")) == 1


@pytest.mark.parametrize("n", [1, 2, 3])
def test_ngrams(drawn, n):
    corpus, sentences = drawn
    runs = (" ".join(s[i : i + n]) for s in sentences for i in range(len(s) - n + 1))
    assert dict(stats.ngrams(corpus, n, min_count=1).rows) == Counter(runs)


def test_collocations(drawn):
    corpus, sentences = drawn
    pairs = [tuple(s[i : i + 2]) for s in sentences for i in range(len(s) - 1)]
    [best] = stats.collocations(corpus, unit="form", top=1)
    first, second = best["collocation"].split()
    cells = Counter((a == first, b == second) for a, b in pairs)
    table = [[cells[a, b] for b in (True, False)] for a in (True, False)]
    test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
    assert best["log_likelihood"] == pytest.approx(test.statistic)
    assert best["pmi"] == pytest.approx(math.log2(table[0][0] / test.expected_freq[0][0]))
    near = Counter(
        word
        for s in sentences
        for i, word in enumerate(s)
        if word != "xal" and "xal" in s[max(i - 2, 0) : i + 3]
    )
    found = stats.collocations(corpus, "xal", "form", span=2, min_count=1)
    assert {row[0]: row[1] for row in found.rows} == near


def test_terms_and_keywords(corpus):
    assert stats.terms(corpus, min_count=2).rows == [("merkez bankası", "merkez banka", 2, 2.0)]
    ali = corpus.where(author="Ali")
    [best] = stats.keywords(ali, top=1, min_count=1)
    test = chi2_contingency([[3, 11], [0, 12]], correction=False, lambda_="log-likelihood")
    assert (best["lemma"], best["log_likelihood"]) == ("mektep", pytest.approx(test.statistic))
    against = corpus.where(genre="haber")
    assert stats.keywords(ali, against=against, min_count=1) == stats.keywords(ali, min_count=1)
    with pytest.raises(InputError, match="nothing to compare"):
        stats.keywords(corpus)


def test_the_laws(drawn, tmp_path):
    corpus, sentences = drawn
    fits = stats.zipf(corpus, plot=tmp_path / "zipf.png")
    assert fits.column("exponent") == pytest.approx([1, 1, 1], abs=0.08)
    assert (tmp_path / "zipf.png").read_bytes().startswith(b"\x89PNG")
    words = [w for n, sentence in enumerate(sentences) if n // 100 % 2 for w in sentence]
    rows = stats.growth(corpus.where(genre="b"), points=200).rows
    assert (len(rows), rows[-1][0]) == (200, len(words))
    assert all(forms == len(set(words[:size])) for size, forms, *_ in rows)


def test_change_over_time(corpus, tmp_path):
    found = stats.history(corpus, ["mektep", "$x^$"], period=10, plot=tmp_path / "a.svg")
    assert [(r["period"], r["count"], r["event"]) for r in found][:3] == [
        ("1920", 2, "first peak"),
        ("1950", 1, "last"),
        ("1990", 0, ""),
    ]
    assert stats.history(corpus, "mektep", period="month").column("period") == ["1920-03"]
    [fallen] = stats.trends(corpus, falling=True, min_count=3)
    assert (fallen["lemma"], fallen["first"], fallen["last"]) == ("mektep", "1920", "1950")
    assert stats.loanwords(corpus, ["Mektep", "kitap"]).column("loans") == [3, 1, 0]
    assert stats.loanwords(corpus, marks=["+Dat"]).column("loans") == [1, 1, 0]
    with pytest.raises(InputError, match="no analysis in this corpus has the tag"):
        stats.loanwords(corpus, marks=["Foreign"])


def test_a_grammar_marks_its_loans(tmp_path):
    (tmp_path / "a.csv").write_text("date,text\n1990,Saatler geçti. Hakkını aldı.\n")
    stats.build(tmp_path / "c", tmp_path / "a.csv", tr := fstlib.load("tr"))
    found = stats.loanwords(stats.Corpus(tmp_path / "c"), tr.facts.loans)
    assert (found.column("words"), found.column("loans")) == ([4], [2])


def test_a_balanced_sample(drawn):
    corpus, sentences = drawn
    whole = "\n" + "\n".join(map(" ".join, sentences))

    def sampled(**options):
        output = io.BytesIO()
        report = stats.sample(corpus, output, {"A": 2, "b": 1, "c": 1}, texts=8, **options)
        return report, [json.loads(line) for line in output.getvalue().splitlines()]

    report, extracts = sampled(words=50)
    assert [row[:4] for row in report.rows] == [("A", 4, 4, 0), ("b", 2, 2, 0), ("c", 2, 0, 2)]
    assert [len(each["text"].split()) for each in extracts] == [50] * 6
    assert all("\n" + each["text"] in whole for each in extracts)
    assert sampled(words=50)[1] == extracts != sampled(words=50, seed=1)[1]
    assert sampled(words=1000)[1] == []
    sizes = Counter()
    for each in sampled(words=1000, join=True)[1]:
        sizes[each["sample"]] += len(each["text"].split())
    assert sizes == dict.fromkeys(range(1, 7), 1000)
    assert sum(stats.TABLE_I.values()) == 500


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("summary --by genre", "haber\t2\t3\t15\t12"),
        ("frequencies --where year=1920 --where year=1950 --json", '"mektep", "count": 3'),
        ("growth --points 1", "26\t"),
        ("zipf -u letter", "Mandelbrot"),
        ("concordance ışık --format csv", "IŞIK,yandı."),
        ("ngrams -u lemma", "merkez banka\t2"),
        ("collocations merkez --min-count 2", "banka\t2"),
        ("terms --min-count 2", "merkez bankası"),
        ("keywords --where author=Ali --against year=1990 --min-count 3", "mektep\t3\t0"),
        ("history okul", "okul\t1950\t7\t1"),
        ("trends --min-count 2", "banka\t2\t1990"),
        ("loanwords --list loans.txt", "1920\t"),
        ("sample out.jsonl --weights weights.csv --texts 3 --words 5", "roman\t3\t2\t1"),
        ("sql FROM(VALUES(42))", "42"),
        ("build -g tr empty.txt", "0\t0\t1"),
    ],
)
def test_each_command(corpus, tmp_path, monkeypatch, capfd, command, shown):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loans.txt").write_text("kitap\n")
    (tmp_path / "weights.csv").write_text("genre,weight\nroman,1\n")
    (tmp_path / "empty.txt").touch()
    name, *rest = command.split()
    assert PROGRAM.main([name, str(corpus.path), *rest]) == 0
    assert shown in capfd.readouterr().out


def test_an_empty_corpus_has_empty_answers(tmp_path):
    empty = built(tmp_path, [])
    for query in stats.frequencies, stats.summary, stats.growth, stats.ngrams, stats.terms:
        assert not query(empty).rows
    with pytest.raises(InputError, match="fewer than three"):
        stats.zipf(empty)
