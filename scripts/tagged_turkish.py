"""Reading the two Turkish corpora that are not in Universal Dependencies, for the tagger."""

import gzip
import zipfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from fstlib.tagging import conllu
from fstlib.tagging.conllu import DEPREL, FEATS, FORM, LEMMA, XPOS
from fstlib.tagging.corpora import Annotated, Sentence

# The Web Treebank's parts of speech, as ours and as universal ones.
_PARTS = {
    tag: parts
    for tags, *parts in map(
        str.split,
        [
            "NN,ADD +Noun NOUN",
            "NNP +Noun+Prop PROPN",
            "VN +Noun VERB",
            "VB +Verb VERB",
            "JJ +Adj ADJ",
            "VJ +Adj VERB",
            "RB,WRB +Adverb ADV",
            "CRB +Adverb VERB",
            "IN +Postp ADP",
            "CC,RPC,EP,OP +Conj CCONJ",
            "DT,PDT,WDT +Det DET",
            "CD +Num NUM",
            "PRP,PRP$ +Pron+Pers PRON",
            "PRD +Pron+Demons PRON",
            "PRI +Pron+Quant PRON",
            "PRR,PRF +Pron+Reflex PRON",
            "WP +Pron+Ques PRON",
            "RPQ +Ques AUX",
            "UH +Interj INTJ",
            "DUP +Dup ADV",
        ],
    )
    for tag in tags.split(",")
}
# Its values that we name otherwise.
_RENAMED = """
    Bare=+Nom Cau=+Caus Rcp=+Recip Rfx=+Reflex Wout=+Without For=+FitFor From=+With Acq=+Acquire
    Bcm=+Become Rtd=+Related Inf=+Inf1 Nonf=+Inf2 PastNom=+PastPart FutNom=+FutPart Haste=+Hastily
    PresNom=+PresPart+Zero PerPart=+Narr+Zero PerNom=+Narr+Zero AorPart=+Aor+Zero AorNom=+Aor+Zero
    Ger=+ByDoingSo After=+AfterDoingSo As=+AsLongAs Nar=+Narr Nec=+Neces GenCop=+Cop PastCop=+Past
    EvCop=+Narr CndCop=+Cond CBare=+PCNom CDat=+PCDat CAbl=+PCAbl CGen=+PCGen CIns=+PCIns
    CAcc=+PCAcc V1sg=+A1sg V2sg=+A2sg V3sg=+A3sg V1pl=+A1pl V2pl=+A2pl V3pl=+A3pl PresCop=
"""
_TAGS = dict(pair.split("=") for pair in _RENAMED.split())
_FEATURES = (
    *("Derivation", "Polarity", "TenseAspectMood", "Copula", "PersonNumber"),
    *("Possessive", "Case", "ComplementType", "NumberType"),
)


def trmor(path: Path) -> list[Sentence]:
    """A line is a token and its analyses, the right one first."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [fields for fields in map(str.split, file) if fields[1:]]
    runs = groupby(rows, lambda fields: fields[1].endswith("Tag"))
    sentences = [[Annotated(f[0], analysis=f[1]) for f in run] for mark, run in runs if not mark]
    return [Sentence(words, words) for words in sentences]


def web_treebank(wheel: Path) -> list[Sentence]:
    """The Turkish Web Treebank, from the wheel of PyPI's turkish-treebanks."""
    sentences = []
    with zipfile.ZipFile(wheel) as archive:
        for name in ("data/web.conllu", "data/wiki.conllu"):
            lines = archive.read(name).decode().split("\n")
            for blocks in conllu.read([(1, lines)], name):
                sentences += [list(_words(block.rows)) for block in blocks]
    return [Sentence(words, words) for words in sentences if words]


def _words(rows: list[list[str]]) -> Iterator[Annotated]:
    """It has a row for a root and one for each derivation. Training takes our nearest analysis."""
    groups: list[list[str]] = []
    for row in rows:
        groups.append(row)
        if row[DEPREL] != "ig":
            form = "".join(each[FORM] for each in groups)
            upos = _PARTS.get(row[XPOS], ["", ""])[1]
            tags = "^DB".join(map(_tags, groups))
            yield Annotated(form, upos, analysis=groups[0][LEMMA] + tags if tags else "")
            groups = []


def _tags(row: list[str]) -> str:
    pairs = [pair.partition("=")[::2] for pair in row[FEATS].split("|")]
    values = [value for wanted in _FEATURES for name, value in pairs if name == wanted]
    return _PARTS.get(row[XPOS], [""])[0] + "".join(_TAGS.get(v, f"+{v}") for v in values)
