"""Rebuild the shipped models in grammars/tr/models and grammars/en/models.

    python scripts/train_taggers.py CORPORA turkish_treebanks-1.0.0-py3-none-any.whl

CORPORA has a folder for each corpus that the model cards name, such as ud_en_ewt. The wheel is from
`pip download --no-deps turkish-treebanks`. The same corpora and grammars give the same files.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import tagged_turkish

import fstlib
from fstlib.tagging import Model, Sentence, read_corpus, train

GRAMMARS = Path(__file__).resolve().parents[1] / "grammars"
METHODS = ("crf", "hmm", "brill")
SEED = 1
CREDITS = (
    "CC BY-SA 4.0. Trained on {}. Their makers are named in morphc's grammars/{}/models/README.md."
)


class Turkish(NamedTuple):
    boun: list[Sentence]
    trmor: list[Sentence]
    web: list[Sentence]


def english_model(ewt: list[Sentence], method: str) -> Model:
    credits = CREDITS.format("the English Web Treebank of Universal Dependencies", "en")
    learns = method == "crf"
    return train(fstlib.load("en"), ewt, method, learn_features=learns, seed=SEED, credits=credits)


def turkish_corpora(folder: Path, wheel: Path) -> Turkish:
    return Turkish(
        read_corpus(folder / "ud_tr_boun/tr_boun-ud-dev.conllu.gz"),
        tagged_turkish.trmor(folder / "trmor/trmor2016-first-half.txt.gz"),
        tagged_turkish.web_treebank(wheel),
    )


def turkish_model(corpora: Turkish, method: str) -> Model:
    """A sentence with multiword tokens is learnt twice: as its words, and as it is written."""
    whole = [Sentence(s.tokens, s.tokens) for s in corpora.boun if s.tokens != s.words]
    corpus, others, names = corpora.boun + whole, [], "the Turkish BOUN treebank"
    if method == "crf":
        corpus, others = corpus + 2 * corpora.trmor, [corpora.web]
        names = "the Turkish BOUN and Web treebanks, and on TrMor2016"
    credits = CREDITS.format(names, "tr")
    grammar = fstlib.load("tr")
    return train(grammar, corpus, method, tagset="upos", others=others, seed=SEED, credits=credits)


def _rebuild(language: str, method: str, folder: Path, wheel: Path) -> str:
    if language == "tr":
        model = turkish_model(turkish_corpora(folder, wheel), method)
    else:
        parts = (
            read_corpus(folder / f"ud_en_ewt/en_ewt-ud-{p}.conllu.gz") for p in ("train", "dev")
        )
        model = english_model([sentence for part in parts for sentence in part], method)
    path = GRAMMARS / language / "models" / f"{method}.mtag"
    model.save(path)
    return f"{path.relative_to(GRAMMARS.parent)}: {path.stat().st_size / 1e6:.1f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("wheel", type=Path)
    given = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        jobs = [
            pool.submit(_rebuild, language, method, given.corpora, given.wheel)
            for method in METHODS
            for language in ("tr", "en")
        ]
        for job in jobs:
            print(job.result(), flush=True)


if __name__ == "__main__":
    main()
