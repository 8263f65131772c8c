import io
import random
import re
from itertools import product
from pathlib import Path

import pytest

import fstlib

ROOT = Path(__file__).resolve().parents[2]

CAUSATIVE, PASSIVE, ABLE = "^DB+Verb+Caus", "^DB+Verb+Pass", "^DB+Verb+Able"
VOICES = [
    "".join(parts)
    for parts in product(["", "+Reflex", "+Recip"], ["", CAUSATIVE, CAUSATIVE * 2], ["", PASSIVE])
]
PLAIN = ["+Pos", "+Neg"]
POSSIBILITIES = [f"+Neg{ABLE}", f"{ABLE}+Neg{ABLE}"]
POLARITIES = [*PLAIN, f"+Pos{ABLE}", f"{ABLE}+Neg", *POSSIBILITIES]
TENSES = ["Prog1", "Prog2", "Aor", "Past", "Narr", "Fut", "Neces", "Desr", "Opt", "Imp"]
AUXILIARIES = ["", "+Past", "+Narr", "+Cond"]
PERSONS = ["A1sg", "A2sg", "A3sg", "A1pl", "A2pl", "A3pl"]
SIMPLE = {"voice": "active", "ability": "no", "compound": "no"}


@pytest.fixture(scope="module")
def tr():
    return fstlib.load("tr")


def gap(polarity, tense, auxiliary, person):
    """The name that the docs give to the gap at a cell, if it is one."""
    if tense == "Imp" and "1" in person:
        return "No command to oneself"
    if tense in ("Imp", "Opt") and polarity in POSSIBILITIES:
        return "A possibility is not willed"
    if tense == "Imp" and "2" in person and polarity not in PLAIN:
        return "No command to be able"
    reportable = "3" in person and polarity in PLAIN and auxiliary != "+Cond"
    if tense == "Imp" and auxiliary and not reportable:
        return "Only a plain command is reported"
    if (tense, auxiliary) == ("Past", "+Narr"):
        return "Witnessed is not hearsay"
    if tense in ("Desr", "Opt") and auxiliary == "+Cond":
        return "A wish is no condition"
    return None


def test_every_cell_has_a_form_or_a_documented_gap(tr):
    listed = {analysis for analysis, _ in tr.conjugate("görmek")}
    gaps, wrong = set(), []
    for voice, *cell in product(VOICES, POLARITIES, TENSES, AUXILIARIES, PERSONS):
        polarity, tense, auxiliary, person = cell
        stem = f"gör+Verb{voice}{polarity}+{tense}"
        found = listed & {f"{stem}{auxiliary}+{person}", f"{stem}+{person}{auxiliary}"}
        gaps.add(gap(*cell))
        if bool(found) == bool(gap(*cell)):
            wrong.append((voice, *cell))
    assert wrong == []
    page = (ROOT / "docs" / "turkish-verbs.md").read_text(encoding="utf-8")
    table = page.partition("| Gap | Cells |\n|---|---|\n")[2].partition("\n\n")[0]
    assert gaps - {None} == {row.split(" | ")[0][2:] for row in table.splitlines()}


def test_the_plural_has_both_places(tr):
    for tense, auxiliary in product(TENSES[:-1], AUXILIARIES[1:]):
        if not gap("+Pos", tense, auxiliary, "A3pl"):
            [before] = tr.generate(f"al+Verb+Pos+{tense}+A3pl{auxiliary}")
            [after] = tr.generate(f"al+Verb+Pos+{tense}{auxiliary}+A3pl")
            assert after.endswith("lar") and "lar" in before[:-2]


@pytest.mark.parametrize("verb", ["görmek", "yapmak", "okumak"])
def test_a_transitive_verb_has_forty_thousand_words(tr, verb):
    assert len({form for _, form in tr.conjugate(verb) if " " not in form}) >= 40_000


def sampled_verbs():
    text = (ROOT / "lexicons" / "tr" / "imported" / "verbs.morph").read_text(encoding="utf-8")
    return random.Random(1).sample(sorted(set(re.findall(r"^    (\w+)", text, re.MULTILINE))), 8)


@pytest.mark.parametrize("verb", ["de", "ye", "git", "çağır", "koy", *sampled_verbs()])
def test_every_listed_word_analyses_back(tr, verb):
    words = {
        word
        for analysis, form in tr.conjugate(verb, guess=False)
        for word in zip(analysis.split(" "), form.split(" "), strict=True)
    }
    assert len(words) > 10_000
    assert [form for analysis, form in words if analysis not in tr.analyze(form)] == []


@pytest.mark.parametrize(
    ("stem", "infinitives"),
    [
        (f"gel+Verb{CAUSATIVE}", "getirmek"),
        (f"git+Verb{CAUSATIVE}{CAUSATIVE}", "götürtmek"),
        (f"kalk+Verb{CAUSATIVE}{PASSIVE}", "kaldırılmak"),
        (f"öğren+Verb{CAUSATIVE}", "öğretmek"),
        (f"vazgeç+Verb{CAUSATIVE}", "vazgeçirmek"),
        (f"başvur+Verb{CAUSATIVE}", "başvurdurmak"),
        (f"çök+Verb{CAUSATIVE}", "çökertmek çöktürmek"),
        (f"kaybol+Verb{CAUSATIVE}", ""),
        (f"yoğur+Verb{PASSIVE}", "yoğrulmak"),
        (f"çağır+Verb{PASSIVE}", "çağrılmak"),
        ("soy+Verb+Reflex", "soyunmak"),
        ("yıka+Verb+Reflex", "yıkanmak"),
        ("bağır+Verb+Recip", "bağrışmak"),
        ("fısılda+Verb+Recip", "fısıldaşmak"),
        ("öl+Verb+Reflex", ""),
        ("unut+Verb+Recip", ""),
    ],
)
def test_voice(tr, stem, infinitives):
    assert sorted(tr.generate(f"{stem}+Pos^DB+Noun+Inf1+A3sg+Pnon+Nom")) == infinitives.split()


@pytest.mark.parametrize(
    ("tense", "person", "forms"),
    [
        ("progressive", "2sg", {"okuyor musun"}),
        ("progressive", "3pl", {"okuyorlar mı"}),
        ("aorist+narrative", "1pl", {"okur muymuşuz"}),
        ("future+past", "3pl", {"okuyacaklar mıydı", "okuyacak mıydılar"}),
        ("past", "1sg", {"okudum mu"}),
        ("past+past", "1sg", {"okudu muydum"}),
        ("conditional", "1sg", {"okusam mı"}),
        ("optative", "1pl", {"okuyalım mı"}),
        ("imperative", "3pl", {"okusunlar mı"}),
        ("imperative", "2sg", set()),
    ],
)
def test_question(tr, tense, person, forms):
    choices = {"tense": tense, "person": person, "polarity": "positive", "question": "yes"}
    assert {form for _, form in tr.conjugate("okumak", **choices, **SIMPLE)} == forms


def test_tables(tr):
    tables = {table.title: cells for table, cells in tr.conjugate("gitmek").tables()}
    assert tables["Tenses"][0] == [
        [form] for form in ("gidiyorum", "giderim", "gittim", "gitmişim", "gideceğim")
    ]
    assert tables["Negative question"][1][:2] == [["gitmiyor musun"], ["gitmez misin"]]
    assert tables["Question"][0][2] == ["gittim mi"]
    assert tables["With idi"][5][0] == ["gidiyorlardı"]
    assert tables["Inability"][3][1] == ["gidemeyiz"]


def test_unimorph(tr):
    output = io.BytesIO()
    tr.conjugate("gelmek", **SIMPLE).write_to(output, "unimorph")
    lines = set(output.getvalue().decode().splitlines())
    for form, features in [
        ("gelmek", "V;NFIN"),
        ("gelme", "V;DECL;IMP;SG;2;NEG"),
        ("geldiler", "V;DECL;IND;PL;3;POS;PST"),
        ("gelmişlerdi", "V;PRF;DECL;IRR;PL;3;POS;PST"),
        ("gelmezmişim", "V;HAB;DECL;IRR;SG;1;NEG;PRS"),
        ("geldik mi", "V;IND;PL;1;POS;PST;INTR"),
        ("gelecekler miydi", "V;PROSP;IND;PL;3;POS;PST;INTR"),
        ("gelmiş miymişsin", "V;IRR;SG;2;POS;PST;INTR;LGSPEC1"),
        ("gelerek", "V.CVB;POS"),
    ]:
        assert f"gelmek\t{form}\t{features}" in lines
    assert tr.analyze("evlerimde")[0].in_tagset("unimorph") == "N;LOC;PL;PSS1S"


@pytest.mark.parametrize(
    ("word", "tags", "features"),
    [
        (
            "gelmedik",
            "+Neg+Past+A1pl",
            "Aspect=Perf Mood=Ind Number=Plur Person=1 Polarity=Neg Tense=Past",
        ),
        (
            "gelmişlerdi",
            "+Pos+Narr+A3pl+Past",
            "Aspect=Perf Mood=Ind Number=Plur Person=3 Polarity=Pos Tense=Pqp",
        ),
        (
            "gelemesem",
            f"{ABLE}+Neg+Desr+A1sg",
            "Aspect=Perf Mood=DesPot Number=Sing Person=1 Polarity=Neg Tense=Pres",
        ),
        (
            "gelmeden",
            "+Pos^DB+Adverb+WithoutHavingDoneSo",
            "Aspect=Perf Mood=Ind Polarity=Neg Tense=Pres VerbForm=Conv",
        ),
        (
            "gelmekten",
            "+Pos^DB+Noun+Inf1+A3sg+Pnon+Abl",
            "Aspect=Perf Case=Abl Mood=Ind Polarity=Pos Tense=Pres VerbForm=Vnoun",
        ),
        ("geliciler", "+Pos^DB+Noun+Agt+A3pl+Pnon+Nom", "Case=Nom Number=Plur Person=3"),
    ],
)
def test_features(tr, word, tags, features):
    [analysis] = [each for each in tr.analyze(word) if each == f"gel+Verb{tags}"]
    assert analysis.features == dict(feature.split("=") for feature in features.split())
