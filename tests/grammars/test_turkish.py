"""The shipped Turkish grammar. Its rules have their own examples, which every build runs."""

import csv
from itertools import islice, product
from pathlib import Path

import pytest

import fstlib

HERE = Path(__file__).parent
IMPORTED = HERE.parent.parent / "lexicons" / "tr" / "imported"
PERSONS = ["A1sg", "A2sg", "A3sg", "A1pl", "A2pl", "A3pl"]

with (HERE / "turkish-forms.tsv").open(encoding="utf-8", newline="") as file:
    FORMS = list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module")
def tr():
    return fstlib.load("tr")


def lemmas(file, lexicon):
    text = (IMPORTED / file).read_text(encoding="utf-8")
    block = text.split(f"lexicon {lexicon}\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in block.splitlines()]


@pytest.mark.parametrize("row", FORMS, ids=lambda row: row["form"])
def test_form(tr, row):
    assert tr.generate(row["analysis"]) == [row["form"]]
    assert row["analysis"] in tr.analyze(row["form"])
    if row["wrong form"]:
        assert row["analysis"] not in tr.analyze(row["wrong form"])


@pytest.mark.parametrize(
    ("word", "analysis"),
    [
        ("kitaplarımızdan", "kitap+Noun+A3pl+P1pl+Abl"),
        ("okulun", "okul+Noun+A3sg+Pnon+Gen"),
        ("geldi", "gel+Verb+Pos+Past+A3sg"),
        ("gelme", "gel+Verb+Pos^DB+Noun+Inf2+A3sg+Pnon+Nom"),
        ("bunu", "bu+Pron+Demons+A3sg+Pnon+Acc"),
        ("için", "için+Postp+PCNom"),
        ("içişleri", "içişleri+Noun+A3pl+Pnon+Nom"),
        ("Türkiye", "Türkiye+Noun+Prop+A3sg+Pnon+Nom"),
        ("İZMİR’DE", "İzmir+Noun+Prop+A3sg+Pnon+Loc"),
        ("Melik'in", "Melik+Noun+Prop+A3sg+Pnon+Gen"),
        ("Google'ın", "Google+Noun+Prop+A3sg+Pnon+Gen"),
        ("Kerry'ye", "Kerry+Noun+Prop+A3sg+Pnon+Dat"),
        ("1990'da", "1990+Num+Card^DB+Noun+Zero+A3sg+Pnon+Loc"),
    ],
)
def test_likeliest_analysis(tr, word, analysis):
    assert tr.analyze(word)[0] == analysis


@pytest.mark.parametrize(
    "word",
    [
        "sokakın",
        "haftakı",
        "destekleyor",
        "evlar",
        "gözı",
        "gittdi",
        "okutur'",
        "Ankara'de",
        "5'de",
    ],
)
def test_misspelling_is_unknown(tr, word):
    assert tr.analyze(word) == []


@pytest.mark.parametrize(
    ("variant", "analysis", "standard"),
    [
        ("kağıdı", "kâğıt+Noun+A3sg+Pnon+Acc", "kâğıdı"),
        ("ilâcı", "ilaç+Noun+A3sg+Pnon+Acc", "ilacı"),
        ("burda", "bura+Noun+A3sg+Pnon+Loc", "burada"),
        ("Ankara'lı", "Ankara+Noun+Prop+A3sg+Pnon+Nom^DB+Adj+With", "Ankaralı"),
        ("denildi", "de+Verb^DB+Verb+Pass+Pos+Past+A3sg", "dendi"),
    ],
)
def test_variant_is_analysed_and_not_generated(tr, variant, analysis, standard):
    assert analysis in tr.analyze(variant)
    assert tr.generate(analysis) == [standard]


@pytest.mark.parametrize(
    ("figure", "last_word"),
    [
        *zip(
            "123456789",
            ["bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz"],
            strict=True,
        ),
        *zip(
            ["10", "120", "30", "40", "1.050"], ["on", "yirmi", "otuz", "kırk", "elli"], strict=True
        ),
        *zip(["60", "70", "80", "90"], ["altmış", "yetmiş", "seksen", "doksan"], strict=True),
        ("0", "sıfır"),
        ("1900", "yüz"),
        ("100.000", "bin"),
        ("20000000", "milyon"),
        ("3.000.000.000", "milyar"),
    ],
)
def test_figure_takes_the_suffixes_of_its_last_word(tr, figure, last_word):
    for case in "Acc", "Loc":
        tags = f"+Num+Card^DB+Noun+Zero+A3sg+Pnon+{case}"
        [spelt] = tr.generate(last_word + tags)
        assert tr.generate(figure + tags) == [f"{figure}'{spelt[len(last_word) :]}"]


def test_every_compound_spells_its_lemma(tr):
    compounds = lemmas("nouns.morph", "CompoundNouns")
    assert len(compounds) > 800
    assert [w for w in compounds if tr.generate(w + "+Noun+A3sg+Pnon+Nom") != [w]] == []


def test_every_verb_has_one_aorist_causative_and_passive(tr):
    verbs = lemmas("verbs.morph", "Verbs")
    assert len(verbs) > 3000
    for verb, voice in product(verbs, ["", "^DB+Verb+Caus", "^DB+Verb+Pass"]):
        analysis = f"{verb}+Verb{voice}+Pos+Aor+A3sg"
        [form] = tr.generate(analysis)
        assert analysis in tr.analyze(form)


def test_every_cell_of_the_indicative_has_one_form(tr):
    cells = product(
        ["", "^DB+Verb+Caus", "^DB+Verb+Pass", "^DB+Verb+Caus^DB+Verb+Pass"],
        ["+Pos", "+Neg", "+Pos^DB+Verb+Able", "^DB+Verb+Able+Neg"],
        ["+Narr", "+Fut", "+Aor", "+Prog1", "+Prog2", "+Neces"],
        ["", "+Past", "+Narr", "+Cond"],
        PERSONS,
    )
    analyses = ["gör+Verb{}{}{}{}+{}".format(*cell) for cell in cells]
    assert [a for a in analyses if len(tr.generate(a)) != 1] == []


def test_conjugation_is_finite_and_analyses_back(tr):
    pairs = list(islice(tr.conjugate("gelmek"), 100_000))
    assert 30_000 < len(pairs) < 100_000
    assert ("gel+Verb+Pos+Prog1+A3pl+Past", "geliyorlardı") in pairs
    assert [form for analysis, form in pairs if analysis not in tr.analyze(form)] == []


def test_noun_paradigm_is_number_by_possessor_by_case(tr):
    forms = dict(tr.paradigm("ev"))
    assert len(forms) == 2 * 7 * 8
    assert forms["ev+Noun+A3pl+P2pl+Ins"] == "evlerinizle"


@pytest.mark.parametrize(
    ("word", "analysis"),
    [
        ("zorblaklara", "zorblak+Noun+A3pl+Pnon+Dat"),
        ("zorbladılar", "zorbla+Verb+Pos+Past+A3pl"),
        ("Zorble'ın", "Zorble+Noun+Prop+A3sg+Pnon+Gen"),
    ],
)
def test_guess(tr, word, analysis):
    assert tr.analyze(word) == []
    guesses = tr.analyze(word, guess=True)
    assert analysis in guesses[:2]
    assert all(guess.guessed for guess in guesses)


def test_segments(tr):
    assert tr.segment("kitaplarımızdan")[0] == ["kitap", "lar", "ımız", "dan"]
    assert tr.segment("Ankara'ya")[0] == ["Ankara", "'ya"]


def test_features(tr):
    assert tr.analyze("gelmedik")[0].features == {
        "Number": "Plur",
        "Person": "1",
        "Polarity": "Neg",
        "Tense": "Past",
    }
