"""The shipped Turkish grammar. Its rules have their own examples, which every build runs."""

import csv
import re
from itertools import product
from pathlib import Path

import pytest

import fstlib

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
IMPORTED = ROOT / "lexicons" / "tr" / "imported"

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
        ("evin", "ev+Noun+A3sg+Pnon+Gen"),
        ("adam", "adam+Noun+A3sg+Pnon+Nom"),
        ("yeni", "yeni+Adj"),
        ("Ali", "Ali+Noun+Prop+A3sg+Pnon+Nom"),
        ("Yılmaz'a", "Yılmaz+Noun+Prop+A3sg+Pnon+Dat"),
        ("destekliyor", "destekle+Verb+Pos+Prog1+A3sg"),
        ("deyip", "de+Verb+Pos^DB+Adverb+AfterDoingSo"),
        ("üzerimize", "üzer+Noun+A3sg+P1pl+Dat"),
        ("Bakanlığı'na", "bakanlık+Noun+Prop+A3sg+P3sg+Dat"),
        ("Kılıçdaroğlu'nun", "Kılıçdaroğlu+Noun+Prop+A3sg+Pnon+Gen"),
        ("TBMM'ye", "TBMM+Noun+Prop+A3sg+Pnon+Dat"),
        ("3'üncü", "3+Num+Ord"),
        ("%5'i", "%5+Num+Percent^DB+Noun+Zero+A3sg+P3sg+Nom"),
        ("29.10.1923'te", "29.10.1923+Noun+Time+A3sg+Pnon+Loc"),
        ("14:30'da", "14:30+Noun+Time+A3sg+Pnon+Loc"),
        ("bindokuzyüzelli", "bindokuzyüzelli+Num+Card"),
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
        "3'ıncı",
        "TBMM'ya",
        "Meliğ'in",
        "kitap'ı",
        "üniversitesi'nde",
        "ankara",
        "rahadım",
        "etenleri",
    ],
)
def test_misspelling_is_unknown(tr, word):
    assert tr.analyze(word) == []


@pytest.mark.parametrize(
    ("variant", "analysis", "standard"),
    [
        ("kağıdı", "kâğıt+Noun+A3sg+Pnon+Acc", "kâğıdı"),
        ("ilâcı", "ilaç+Noun+A3sg+Pnon+Acc", "ilacı"),
        ("âletin", "alet+Noun+A3sg+Pnon+Gen", "aletin"),
        ("Clinton'u", "Clinton+Noun+Prop+A3sg+Pnon+Acc", "Clinton'ı"),
        ('Nutuk"ta', "Nutuk+Noun+Prop+A3sg+Pnon+Loc", "Nutuk'ta"),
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


def test_every_verb_has_an_aorist_causative_and_passive(tr):
    verbs = lemmas("verbs.morph", "Verbs")
    assert len(verbs) > 3000
    for verb, voice in product(verbs, ["", "^DB+Verb+Caus", "^DB+Verb+Pass"]):
        analysis = f"{verb}+Verb{voice}+Pos+Aor+A3sg"
        forms = tr.generate(analysis)
        assert len(forms) == 1 or (voice and len(forms) == 2)
        assert all(analysis in tr.analyze(form) for form in forms)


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


@pytest.mark.parametrize(
    ("word", "lemmas"),
    [
        ("farklı", {"farklı", "fark"}),
        ("gazetecilerin", {"gazeteci", "gazete"}),
        ("öğretmenlik", {"öğretmenlik", "öğretmen"}),
        ("gerçekleşti", {"gerçekleş", "gerçek"}),
        ("uygulamalar", {"uygulama", "uygula"}),
        ("devrildi", {"devril", "devir"}),
        ("ikinci", {"ikinci", "iki"}),
        ("musun", {"mu", "mi"}),
    ],
)
def test_dictionary_word_and_its_root_are_both_lemmas(tr, word, lemmas):
    assert lemmas <= {analysis.lemma for analysis in tr.analyze(word)}


def test_answer_does_not_depend_on_earlier_calls(tr):
    words = ["Melik'in", "meliğin", "destekleyor", "destekliyor", "içişleri", "deyip", "Zorble'ın"]
    forwards = [tr.analyze(word, guess=True) for word in words]
    backwards = [tr.analyze(word, guess=True) for word in reversed(words)]
    assert forwards == backwards[::-1]


@pytest.mark.parametrize("word", ["Zorblak", "ZRBLK", "Zorblak'ta", "Zorblaklığı'na"])
def test_unlisted_name_is_only_a_guess(tr, word):
    assert tr.analyze(word) == []
    assert any("+Prop" in guess for guess in tr.analyze(word, guess=True))


@pytest.mark.parametrize(
    ("analysis", "word", "features"),
    [
        (
            "ev+Noun+A3pl+P1sg+Abl",
            "evlerimden",
            "Case=Abl Number=Plur Number[psor]=Sing Person=3 Person[psor]=1",
        ),
        ("ben+Pron+Pers+A1sg+Pnon+Dat", "bana", "Case=Dat Number=Sing Person=1 PronType=Prs"),
        ("3+Num+Ord", "3'üncü", "NumType=Ord"),
        ("sen+Pron+Pers+A2sg+Pnon+Nom^DB+Adj+Without", "sensiz", ""),
        ("yıl+Noun+A3pl+Pnon+Nom^DB+Adverb+Since", "yıllardır", ""),
    ],
)
def test_features(tr, analysis, word, features):
    [found] = [each for each in tr.analyze(word) if each == analysis]
    assert found.features == dict(pair.split("=") for pair in features.split())


def test_page_explains_every_tag():
    page = (ROOT / "docs" / "turkish.md").read_text(encoding="utf-8")
    tags = set()
    for path in (ROOT / "grammars" / "tr" / "words").glob("*.morph"):
        for line in path.read_text(encoding="utf-8").splitlines():
            tags.update(re.findall(r"\+([A-Z]\w+)", line.partition("#")[0]))
    assert len(tags) > 100
    assert sorted(tag for tag in tags if f"`{tag}`" not in page) == []
