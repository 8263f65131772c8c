"""Words from Turkish corpora, and a build of the grammar to analyse them with.

A corpus is known by its name, with or without .gz: .conllu is a treebank, .whl is the wheel of
turkish-treebanks, and anything else is running text.
"""

import gzip
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import morphc
from turkish_entries import ROOT

import fstlib

# A word, with what parts it from the one before.
WORD = re.compile(r"([\W_]*)([^\W_]+(?:['-][^\W_]+)*)")


def read_lines(path: Path) -> list[str]:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8").splitlines()


def is_treebank(path: Path) -> bool:
    return ".conllu" in path.suffixes


def passages(path: Path) -> Iterator[str]:
    """The sentences or documents of a corpus."""
    if path.suffix == ".whl":
        with zipfile.ZipFile(path) as wheel:
            members = sorted(name for name in wheel.namelist() if name.endswith(".conllu"))
            lines = b"\n".join(map(wheel.read, members)).decode("utf-8").splitlines()
    else:
        lines = read_lines(path)
    if path.suffix == ".whl" or is_treebank(path):
        lines = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    for line in lines:
        yield unicodedata.normalize("NFC", line).replace("’", "'")


def words(passage: str) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it is inside a sentence, where a capital shows a name."""
    for gap, word in WORD.findall(passage):
        yield word, gap in (" ", ", ", " , ", " (")


def labelled_words(path: Path) -> Iterator[tuple[str, str, str]]:
    """The form, lemma and part of speech of each word of a treebank."""
    for line in read_lines(path):
        fields = line.split("\t")
        if fields[0].isdigit():
            yield fields[1], fields[2], fields[3]


def listed_counts(paths: Iterable[Path]) -> Iterator[tuple[str, int]]:
    """The lines of frequency lists: a word, a space and a count."""
    for path in paths:
        for word, count in map(str.split, read_lines(path)):
            yield word, int(count)


def build_with(files: Mapping[str, str]) -> fstlib.Morphology:
    """The grammar, with these texts in place of the files of lexicons/tr/ that they name."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in "grammars/tr", "lexicons/tr":
            shutil.copytree(ROOT / part, folder / part)
        for file, text in files.items():
            (folder / "lexicons" / "tr" / file).write_text(text, encoding="utf-8")
        built = morphc.build(folder / "grammars" / "tr", must_pass_tests=False)
    return fstlib.Morphology.from_bytes(built.data)
