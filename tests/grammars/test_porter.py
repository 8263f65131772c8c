"""Porter's stemmer: each step alone, the whole algorithm, and a comparison with PyStemmer."""

import random
import re
from pathlib import Path

import morphc
import pytest

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "grammars" / "examples" / "porter.morph"

# What a step alone makes of a word, as word:result. A bare word stays as it is. The paper's
# examples stand first.
STEPS = {
    "1a": "caresses:caress ponies:poni ties:ti caress cats:cat is:i",
    "1b": """feed agreed:agree plastered:plaster bled motoring:motor sing conflated:conflate
        troubled:trouble sized:size hopping:hop tanned:tan falling:fall hissing:hiss fizzed:fizz
        failing:fail filing:file
        seeing:see snowed:snow boxed:box played:play typed:type visited:visit ringed:ring""",
    "1c": "happy:happi sky toy:toi by",
    "2": """relational:relate conditional:condition rational valenci:valence hesitanci:hesitance
        digitizer:digitize conformabli:conformable radicalli:radical differentli:different
        vileli:vile analogousli:analogous vietnamization:vietnamize predication:predicate
        operator:operate feudalism:feudal decisiveness:decisive hopefulness:hopeful
        callousness:callous formaliti:formal sensitiviti:sensitive sensibiliti:sensible
        nation ization conditionaliti:conditional""",
    "3": """triplicate:triplic formative:form formalize:formal electriciti:electric
        electrical:electric hopeful:hope goodness:good
        native radicalize:radical hopefulness:hopeful""",
    "4": """revival:reviv allowance:allow inference:infer airliner:airlin gyroscopic:gyroscop
        adjustable:adjust defensible:defens irritant:irrit replacement:replac adjustment:adjust
        dependent:depend adoption:adopt homologou:homolog communism:commun activate:activ
        angulariti:angular homologous:homolog effective:effect bowdlerize:bowdler
        rival opinion argument basement convention:convent accidental:accident""",
    "5a": "probate:probat rate cease:ceas tree axe:ax",
    "5b": "controll:control roll parallel",
}

SUFFIXES = """s es ies sses ed eed ing y ly e ll ational tional ency ancy izer ably ally ently ely
    ously ization ation ator alism iveness fulness ousness ality ivity bility icate ative alize
    icity ical ful ness al ance ence er ic able ible ant ement ment ent ion sion tion ou ism ate
    ity ous ive ize 's"""


@pytest.fixture(scope="module")
def porter():
    return morphc.build(SOURCE).load()


def source_of_step(step):
    """The grammar without its tests and without the blocks of the other steps."""
    source = re.sub(r"(?m)^ *test .*\n", "", SOURCE.read_text(encoding="utf-8"))
    return re.sub(rf'(?m)^rewrite "step (?!{step}:).*\n(?: .*\n)*', "", source)


def english_stems():
    paths = (ROOT / "lexicons" / "en").rglob("*.morph")
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return sorted(set(re.findall(r"(?m)^ +([a-z]+)\b", text)))


@pytest.mark.parametrize("step", STEPS)
def test_step_alone(step, tmp_path):
    path = tmp_path / "step.morph"
    path.write_text(source_of_step(step), encoding="utf-8")
    rules = morphc.build(path).load()
    cases = (case.partition(":") for case in STEPS[step].split())
    expected = {word: [result or word] for word, _, result in cases}
    assert {word: rules.generate(word) for word in expected} == expected


def test_a_family_of_words_shares_a_stem(porter):
    for word in ("connect", "connected", "connecting", "connection", "connections"):
        assert porter.generate(word) == ["connect"]


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        ("generalizations", "gener"),
        ("oscillators", "oscil"),
        ("employer", "employ"),  # y after a vowel is a consonant, and adds to the measure
        ("crying", "cry"),  # y after a consonant is a vowel
        ("ying", "ying"),  # y at the start is a consonant
        ("trekking", "trekk"),  # as in Snowball: the paper would give trek
        ("cafés", "café"),
        ("1990s", "1990"),
        ("x-rayed", "x-rai"),
    ],
)
def test_whole_algorithm(porter, word, stem):
    assert porter.generate(word) == [stem]


def test_agrees_with_pystemmer(porter):
    peer = pytest.importorskip("Stemmer").Stemmer("porter")
    stems, suffixes = english_stems(), SUFFIXES.split()
    assert len(stems) > 10_000
    seeded = random.Random(1980)
    words = [
        seeded.choice(stems) + "".join(seeded.choices(suffixes, k=seeded.randrange(4)))
        for _ in range(50_000)
    ]
    assert [word for word in words if porter.generate(word) != [peer.stemWord(word)]] == []
