"""Rebuild the counts behind spelling correction, in grammars/tr/models and grammars/en/models.

    python scripts/count_words.py CORPORA

CORPORA has a folder for each corpus that the model cards name, such as tr_wiki.
"""

import argparse
import gzip
from pathlib import Path

import fstlib
from fstlib.atomic import replacing
from fstlib.spelling.frequencies import counted
from fstlib.tagging import read_corpus

GRAMMARS = Path(__file__).resolve().parents[1] / "grammars"
TREEBANKS = {
    "en": ["ud_en_ewt/en_ewt-ud-train", "ud_en_ewt/en_ewt-ud-dev"],
    "tr": [
        *("ud_tr_boun/tr_boun-ud-dev", "ud_tr_kenet/tr_kenet-ud-dev", "ud_tr_penn/tr_penn-ud-dev"),
        "ud_tr_framenet/tr_framenet-ud-train",
    ],
}


def rows(path: Path) -> list[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line.split() for line in file if line.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    folder = parser.parse_args().corpora
    for language, names in TREEBANKS.items():
        sentences = [
            [token.form.replace("’", "'") for token in sentence.tokens]
            for name in names
            for sentence in read_corpus(folder / f"{name}.conllu.gz")
        ]
        sentences += rows(folder / "tr_wiki/train.txt.gz") if language == "tr" else []
        listed = {word: int(n) for word, n in rows(folder / f"frequency/{language}_50k.txt.gz")}
        credits = f"CC BY-SA 4.0. See morphc's grammars/{language}/models/README.md."
        with replacing(GRAMMARS / language / "models" / "words.mspl") as file:
            file.write(counted(fstlib.load(language), sentences, listed, credits))


if __name__ == "__main__":
    main()
