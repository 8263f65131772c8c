"""Reading corpora, training each method, and scoring it."""

import json
from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest
from building import load, run

import fstlib
from fstlib.tagging import Annotated, Sentence, Tagger, evaluate, read_corpus, train
from fstlib.tagging.hmm import interpolation
from fstlib.tagging.kernel.weights import Weights, packed

GRAMMAR = """
set Letter = { a b c d e f g h i j k l m n o p q r s t u v w x y z }
lexicon Root
    die+Art : die
    wir+Pron : wir
    .+Punct : .
    frau+N+Pl : frauen
    geh+V+1pl : gehen
    -> Stems
    match Letter Letter* -> Class guess-only
lexicon Stems -> Class
    reis
    frag
    lieg
    blum
    sorg
lexicon Class
    +N+Pl : en
    +V+1pl : en weight 1
facts
    tagset upos +N = NOUN
    tagset upos +V = VERB
"""
STEMS = ["reis", "frag", "lieg", "blum"]
METHODS = ["crf", "hmm", "brill"]


@cache
def grammar():
    return load(GRAMMAR)


def lines():
    """In STTS tags. Most stems are both noun and verb, and only the word before tells which."""
    for verb, noun in product(STEMS, STEMS):
        yield f"wir/PPER {verb}en/VVFIN die/ART {noun}en/NN ./$."
        yield f"die/ART {noun}en/NN ./$."
        yield "die/ART frauen/NN wir/PPER gehen/VVFIN"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text("\n".join(lines()))
    return tmp_path / "corpus.txt"


@pytest.mark.parametrize("method", METHODS)
def test_a_method_learns_any_tagset_and_its_analyses(corpus, method):
    model = train(grammar(), read_corpus(corpus), method)
    tokens = Tagger(grammar(), model).tag(["wir", "sorgen", "die", "wuggen", "."])
    assert [token.xpos for token in tokens] == ["PPER", "VVFIN", "ART", "NN", "$."]
    assert [(t.analysis, t.upos) for t in tokens[1::2]] == [
        ("sorg+V+1pl", "VERB"),
        ("wugg+N+Pl", "NOUN"),
    ]
    assert model.to_bytes() == train(grammar(), read_corpus(corpus), method).to_bytes()


@pytest.mark.parametrize("method", METHODS)
def test_the_commands_train_and_score(corpus, tmp_path, method):
    (tmp_path / "de.mfst").write_bytes(grammar().container.tobytes())
    (tmp_path / "held.txt").write_text("wir/PPER wuggen/VVFIN\ndie/ART sorgen/VVFIN\n")
    arguments = "-g", "de.mfst", "--method", method
    trained = run("morph", "train", *arguments, corpus, "-o", "de.mtag", cwd=tmp_path)
    assert trained.stderr == "de.mtag: 5 tags, from 192 words\n"
    arguments += "-m", "de.mtag", "held.txt"
    scores = json.loads(run("morph", "evaluate", *arguments, "--json", cwd=tmp_path).stdout)
    assert scores["words"] == {"all": 4, "unseen": 2, "guessed": 1}
    assert scores["accuracy"] == {"xpos": {"all": 0.75, "unseen": 0.5, "guessed": 1.0}}
    assert scores["confusion"]["VVFIN"] == {"NN": 1, "VVFIN": 1}
    report = run("morph", "evaluate", *arguments, cwd=tmp_path).stdout.split("\n")
    assert report[2].split() == ["xpos", "75.00%", "50.00%", "100.00%"]
    assert report[-2].split() == ["VVFIN", ".", "1", ".", "1"]


def test_brills_rules_are_those_a_linguist_would_write(corpus):
    model = train(grammar(), read_corpus(corpus), "brill")
    assert model.written_rules() == ["PPER ? -> VVFIN instead of NN"]


def test_deleted_interpolation_trusts_the_order_that_predicts():
    trigrams = Counter({(1, 2, 3): 5, (4, 2, 5): 5, (6, 7, 3): 1})
    grams, histories = Counter(), Counter()
    for trigram, count in trigrams.items():
        for start in range(3):
            grams[trigram[start:]] += count
            histories[trigram[start:-1]] += count
    assert interpolation(trigrams, grams, histories) == [2 / 14, 1 / 14, 11 / 14]


def test_a_corpus_teaches_its_lemmas_and_features():
    def sentence(stem):
        verb = Annotated(f"{stem}en", "VERB", "", f"{stem}en", "Mood=Ind")
        words = [Annotated("wir", "PRON", "", "ich", ""), verb]
        return Sentence(words, words)

    model = train(grammar(), [sentence(stem) for stem in STEMS] * 9, learn_features=True)
    tokens = Tagger(grammar(), model).tag(["wir", "sorgen"])
    assert [(t.lemma, t.features) for t in tokens] == [("ich", {}), ("sorgen", {"Mood": "Ind"})]


def test_another_corpus_does_not_change_the_conventions(corpus):
    own = read_corpus(corpus)
    words = [[w._replace(xpos="NN") if w.form == "reisen" else w for w in s.words] for s in own]
    model = train(grammar(), own, others=[[Sentence(each, each) for each in words] * 5])
    assert evaluate(Tagger(grammar(), model), own).accuracy("xpos") == 1


CONLLU = (
    "# text = 1/2 x\n1\t1/2\t_\t_\tCD\t_\t_\t_\t_\t_\n2\tx\t_\t_\tNN\t_\t_\t_\t_\t_\n\n"
    "1\t.\t_\t_\t.\t_\t_\t_\t_\t_\n"
)


@pytest.mark.parametrize(
    "data",
    [
        b"1/2/CD x/NN\n./.",
        "\r\n\r\n\t1/2/CD  x/NN \r\n\r\n./.\r\n".encode("utf-16"),
        b"1/2_CD x_NN\n._.\n",
        b"1/2&CD; x&NN;\n.&.;\n",
        b"1/2\tCD\nx\t\tNN\n\n\n.\t.\n",
        b'Word\tTag\n"1/2"\t"CD"\n"x"\t"NN"\n\n"."\t"."\n',
        b"%% a comment, as in TnT's files\n1/2\tCD\nx\tNN\n\n.\t.\n",
        CONLLU.encode("utf-8-sig"),
        CONLLU.replace("\n\n", "\n").replace("\n", "\r\n").encode(),
    ],
)
def test_every_layout_of_a_corpus_reads_alike(tmp_path, data):
    (tmp_path / "corpus").write_bytes(data)
    assert [[(w.form, w.xpos) for w in s.words] for s in read_corpus(tmp_path / "corpus")] == [
        [("1/2", "CD"), ("x", "NN")],
        [(".", ".")],
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "a.txt has no tagged sentence"),
        ("a.txt", b"a/DT\nb/NN c", "a.txt, line 2: `c` has no tag"),
        ("a.txt", b"a\tDT\nb\n", "line 2: expected a word, a tab and its tag"),
        ("a.txt", b"a/DT\n\xff", "line 2: these bytes are not utf-8"),
        ("a.gz", b"a/DT", "a.gz cannot be unpacked"),
        ("a.conllu", CONLLU.replace("\t", " ").encode(), "line 2: a line of CoNLL-U has 10"),
        ("a.conllu", CONLLU.replace("\n2", "\n3").encode(), "line 3: word 2 should come next"),
        ("a.conllu", CONLLU.replace("_\tCD", "CD\t_").encode(), "`CD` is no universal part"),
    ],
)
def test_a_faulty_corpus_names_the_place_and_the_cause(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(fstlib.InputError, match=message):
        read_corpus(tmp_path / name)


def test_tokens_and_sentences_are_scored_on_the_corpus_text():
    def sentence(text, forms):
        words = [Annotated(form, "X") for form in forms.split()]
        return Sentence(words, words, text)

    corpus = [sentence("Go now.", "Go now ."), sentence("so-so", "so-so"), sentence("Yes", "Yes")]
    found = evaluate(fstlib.load("en").tagger, corpus).segmentation
    assert found["tokens"] == {"precision": 4 / 7, "recall": 4 / 5, "f1": 8 / 12}
    assert found["sentences"] == {"precision": 1 / 2, "recall": 1 / 3, "f1": 2 / 5}


def test_packed_weights_come_back_whole():
    random = Random(2)
    rows = {
        random.getrandbits(32): {
            column: random.randrange(1, 9000) / 1024 * random.choice((-1, 1))
            for column in random.sample(range(40), random.choice((1, 1, 2, 5, 30)))
        }
        for _ in range(3000)
    }
    assert Weights(*packed(rows, 40), 40).rows(0) == rows
