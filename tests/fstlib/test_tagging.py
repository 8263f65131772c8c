"""Tagging with the shipped models, from Python and with `morph tag`."""

import gzip
import json
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor
from random import Random

import conllu
import pytest
from building import ROOT, build, command, load, run

import fstlib
from fstlib.container import pack
from fstlib.tagging import Model, Tagger
from fstlib.tagging.models import FORMAT

STORY = "The spies saw a saw. We didn't fish in 5 rivers!\n"


@pytest.fixture(scope="module")
def en():
    return fstlib.load("en")


@pytest.fixture(scope="module")
def tr():
    return fstlib.load("tr")


def tag(*arguments, input=STORY, language="en"):
    return run("morph", "tag", "-g", language, *arguments, input=input)


def test_turkish_words_get_their_readings(tr):
    tokens = tr.tag(["Adam", "kadını", "öptü", "."])
    assert [(t.form, t.lemma, t.upos) for t in tokens] == [
        ("Adam", "adam", "NOUN"),
        ("kadını", "kadın", "NOUN"),
        ("öptü", "öp", "VERB"),
        (".", ".", "PUNCT"),
    ]
    assert tokens[1].analysis == "kadın+Noun+A3sg+Pnon+Acc"
    assert tokens[1].features == {"Case": "Acc", "Number": "Sing", "Person": "3"}
    assert tokens[2].analysis.tags == ("Verb", "Pos", "Past", "A3sg")
    assert tr.tag(["Adamın", "evi", "büyük", "."])[1].analysis == "ev+Noun+A3sg+P3sg+Nom"
    assert tr.tag(["Evde", "süt", "var", "."])[2].analysis == "var+Adj"
    assert tr.lemmatize(["Sana", "onunla", "geldim"]) == ["sen", "o", "gel"]


@pytest.mark.parametrize("method", ["crf", "hmm", "brill"])
def test_each_method_tells_readings_apart_by_context(en, tr, method):
    tokens = Tagger(en, method=method).tag("They want to work on the work .".split())  # noqa: SIM905
    assert [t.xpos for t in tokens] == ["PRP", "VBP", "TO", "VB", "IN", "DT", "NN", "."]
    assert [tokens[3].analysis, tokens[6].analysis] == ["work+Verb+Inf", "work+Noun+Sg"]
    tokens = Tagger(tr, method=method).tag(["Bu", "kitabı", "okudum", "."])
    assert [t.upos for t in tokens] == ["DET", "NOUN", "VERB", "PUNCT"]


def test_unknown_words_are_guessed(en, tr):
    token = en.tag(["She", "zorbulated", "it", "."])[1]
    assert (token.lemma, token.xpos, token.analysis.guessed) == ("zorbulate", "VBD", True)
    token = tr.tag(["Dün", "Zorblak'tan", "geldi", "."])[1]
    assert (token.lemma, token.upos, token.features["Case"]) == ("Zorblak", "PROPN", "Abl")
    assert [token.upos for token in tr.tag(["Harika", "😀", '."'])[1:]] == ["SYM", "PUNCT"]


def test_every_given_word_has_a_token(en):
    words = ["", " ", "New York", "x" * 5000, "日本", "\0"]
    assert [token.form for token in en.tag(words)] == words
    assert en.tag([]) == en.tag_text(" \n") == []
    with pytest.raises(TypeError, match="expected a str"):
        en.tag([b"word"])


def test_lemmas_use_context_where_there_is_a_sentence(en):
    assert en.lemmatize(["I", "saw", "a", "saw"]) == ["I", "see", "a", "saw"]
    assert en.lemmatize("I saw a saw.") == en.lemmatize_text("I saw a saw.") == "I see a saw."
    text = "The leaves fell.\r\nShe leaves  early, doesn't she?\nsaw\n"
    assert run("morph", "lemmatize", "-g", "en", input=text).stdout == (
        "the leaf fall.\r\nshe leave  early, do she?\nsee\n"
    )
    assert run("morph", "lemmatize", "-g", "en", "--no-context", "a saw").stdout == "a see\n"


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_shipped_models_fit_their_budget_and_name_their_sources(language):
    paths = list((ROOT / "grammars" / language / "models").glob("*.mtag"))
    assert len(paths) == 3 and sum(p.stat().st_size for p in paths[0].parent.iterdir()) <= 8_000_000
    assert all("CC BY-SA 4.0" in Model.open(path).card["credits"] for path in paths)
    assert "CC BY-SA 4.0" in run("morph", "model", language).stdout


def test_a_model_goes_on_working_with_added_stems():
    mine = load("include tr\nlexicon Verbs\n    zorblakla\n")
    token = mine.tag(["Onu", "dün", "zorblakladım", "."])[2]
    assert mine.tagger.method == "crf" and not token.analysis.guessed
    assert (token.lemma, token.upos) == ("zorblakla", "VERB")


def test_a_grammar_with_other_tags_gets_no_shipped_model(tmp_path):
    other = build(
        "lexicon Root\n    fox+Noun+Pl : foxes\nfacts\n    language = tr",
        output=tmp_path / "other.mfst",
    ).load()
    assert other.facts.language == "tr" and other.tagger.model is None
    result = tag("--json", input="foxes", language=tmp_path / "other.mfst")
    assert json.loads(result.stdout)["tokens"][0]["analysis"] == "fox+Noun+Pl"
    assert "no model ships for this grammar" in result.stderr
    with pytest.raises(fstlib.UnsupportedError, match="trained with another grammar"):
        Tagger(other, ROOT / "grammars/tr/models/crf.mtag")
    with pytest.raises(fstlib.UnsupportedError, match="morph train"):
        Tagger(other, method="hmm")


def test_a_tagger_and_its_tokens_pickle_and_share_threads(en):
    tagger = Tagger(en, method="hmm", close_calls=True)
    tokens = tagger.tag(STORY)
    assert pickle.loads(pickle.dumps(tagger)).tag(STORY) == tokens
    assert pickle.loads(pickle.dumps(tokens)) == tokens
    texts = [f"{n} {STORY * 5} wug{n}s" for n in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Tagger(en).tag, texts)) == list(map(en.tag, texts))


def test_conllu_is_valid_and_leads_back_to_the_text():
    text = STORY + 'A|b = "c\\d"\r\n  cafe\u0301 ☺'
    sentences = conllu.parse(tag(input=text).stdout)
    assert [each.metadata for each in sentences] == [
        {"sent_id": "1", "text": "The spies saw a saw."},
        {"sent_id": "2", "text": "We didn't fish in 5 rivers!"},
        {"sent_id": "3", "text": 'A|b = "c\\d" café ☺'},
    ]
    second = sentences[1]
    assert [(t["id"], t["form"], t["lemma"]) for t in second[1:4]] == [
        ((2, "-", 3), "didn't", "_"),
        (2, "did", "do"),
        (3, "n't", "not"),
    ]
    assert second[-2]["misc"] == {
        "Analysis": "river+Noun+Pl",
        "SpaceAfter": "No",
        "TokenRange": "41:47",
    }
    start, end = map(int, sentences[2][-2]["misc"]["TokenRange"].split(":"))
    assert text[start:end] == "cafe\u0301"


def test_the_other_formats():
    line = "The spies ran."
    assert tag("--format", "tagged", input=line).stdout == "The/DT spies/NNS ran/VBD ./.\n"
    assert tag("--format", "bnc", "--tagset", "upos", input=line).stdout == (
        "The&DET; spies&NOUN; ran&VERB; .&PUNCT;\n"
    )
    sentence = json.loads(tag("--json", input=line).stdout)
    assert (sentence["id"], sentence["text"]) == (1, line)
    assert sentence["tokens"][1] == {
        "form": "spies",
        "lemma": "spy",
        "upos": "NOUN",
        "xpos": "NNS",
        "features": {"Number": "Plur"},
        "analysis": "spy+Noun+Pl",
        "guessed": False,
        "start": 4,
        "end": 9,
    }


@pytest.mark.parametrize("method", ["crf", "hmm", "brill", "rules"])
def test_a_close_call_has_both_tags(method):
    arguments = "--format", "bnc", "--method", method
    assert "-" not in tag(*arguments, input="Perdita, moved").stdout
    last = tag(*arguments, "--odds", "0.02", input="Perdita, moved").stdout.split()[-1]
    assert last in ("moved&VBD-VBN;", "moved&VBN-VBD;")
    assert tag(*arguments, "--close-calls", input="the").stdout == "the&DT;\n"


def test_conllu_input_keeps_its_words_and_all_other_columns():
    rows = [
        "# sent_id = a7",
        "1-2\tIt's\t_\t_\t_\t_\t_\t_\t_\t_",
        "1\tIt\t_\t_\t_\t_\t3\tnsubj\t_\t_",
        "2\t's\tx\tX\t_\t_\t3\tcop\t_\tAnalysis=old",
        "2.1\tgap\t_\t_\t_\t_\t_\t_\t_\t_",
        "3\tNew York\t_\t_\t_\t_\t0\troot\t_\tNote=1",
    ]
    found = tag(input="\r\n".join(rows)).stdout.split("\n")
    assert [found[n] for n in (0, 1, 4, 6, 7)] == [rows[0], rows[1], rows[4], "", ""]
    assert found[3].split("\t")[2:4] == ["be", "AUX"] and "old" not in found[3]
    assert found[5].split("\t")[6:8] == ["0", "root"] and found[5].endswith("Note=1")
    assert tag("--format", "tagged", input="\n".join(rows)).stdout.startswith(
        "It/PRP 's/VBZ New_York/"
    )
    broken = tag(input="\n".join([*rows, "", "1 It _ _"]))
    assert broken.returncode == 1 and "standard input, line 8: a line of CoNLL-U" in broken.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1254"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = "Çocuğu gördüm.\n"
    (tmp_path / "saved.txt.gz").write_bytes(gzip.compress(text.encode(encoding)))
    named = ["--encoding", encoding] * encoding.startswith("windows")
    found = tag(tmp_path / "saved.txt.gz", *named, language="tr")
    assert found.stdout == tag(input=text, language="tr").stdout


def test_several_files_are_documents_and_a_failure_leaves_the_output_alone(tmp_path):
    for name, data in ("a.txt", b"One."), ("b.txt", b"Two."), ("bad.txt", b"Three.\n\xff"):
        (tmp_path / name).write_bytes(data)
    arguments = "morph", "tag", "-g", "en", "-o", "out.conllu", "a.txt"
    assert run(*arguments, "b.txt", cwd=tmp_path).returncode == 0
    written = (tmp_path / "out.conllu").read_text()
    assert [(s.metadata["newdoc id"], s.metadata["sent_id"]) for s in conllu.parse(written)] == [
        ("a.txt", "1"),
        ("b.txt", "2"),
    ]
    for name, message in {
        "bad.txt": "bad.txt, line 2: these bytes are not utf-8",
        "none.txt": "none.txt: No such file",
        "out.conllu": "out.conllu is an input",
    }.items():
        assert message in run(*arguments, name, cwd=tmp_path).stderr
        assert (tmp_path / "out.conllu").read_text() == written


@pytest.mark.parametrize("words", [["the", "dog", "ran.", "Dr.", "It", "\n", "3."], ["no", "stop"]])
def test_workers_print_what_one_process_does(en, words):
    text = " ".join(Random(1).choices(words, k=90_000))
    alone = tag("-j", "1", input=text).stdout
    assert tag("-j", "3", input=text).stdout == alone
    assert alone.count("# sent_id") == len(en.tagger.tokenize(text))


def test_a_waiting_program_gets_its_sentence():
    arguments = command("morph", "tag", "-g", "en", "--format", "tagged")
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(5):
            process.stdin.write(b"It works.\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"It/PRP works/VBZ ./.\n"
        process.stdin.close()


def test_a_damaged_or_foreign_model_is_refused(en):
    model = Model.open(ROOT / "grammars/en/models/hmm.mtag")
    data = model.to_bytes()
    sections = {name: model._container[name].tobytes() for name in model._container.names()}
    for bad, message in [
        (data[:-9], "is damaged"),
        (data[:9000] + bytes([data[9000] ^ 1]) + data[9001:], "is damaged"),
        (b"word/TAG", "is not a tagger's model"),
        (pack(sections | {"model": b"[]"}, FORMAT), "cannot be read"),
        (pack(sections | {"hmm.index": b"\xff" * 8}, FORMAT), "cannot be read"),
    ]:
        with pytest.raises(fstlib.GrammarFileError, match=message):
            Tagger(en, Model.from_bytes(bad))
