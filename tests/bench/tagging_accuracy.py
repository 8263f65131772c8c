"""The accuracy of the shipped models' recipes on text that they were not trained on.

    python tests/bench/tagging_accuracy.py en CORPORA
    python tests/bench/tagging_accuracy.py tr CORPORA --wheel turkish_treebanks-*.whl

English is trained on EWT's training part, beside NLTK's three taggers. Turkish is trained several
times, each without one stretch of BOUN and of TrMor, on which it is then scored. Lemmas are
compared as in accuracy.py.
"""

import argparse
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from accuracy import comparable

import fstlib
from fstlib.tagging import Tagger, evaluate, read_corpus

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))
import train_taggers

FOLDS = 6


def counts(tagger, corpus, surface=False):
    """Right and all words, by measure."""
    scores = evaluate(tagger, corpus)
    found = Counter()
    for measure, group in scores.total:
        name = measure if group == "all" else f"{measure}, {group}"
        if measure != "lemma" and (group == "all" or measure == "upos"):
            found[name, "right"] += scores.right[measure, group]
            found[name, "all"] += scores.total[measure, group]
    for sentence in corpus:
        words = sentence.tokens if surface else sentence.words
        for word, token in zip(words, tagger.tag([each.form for each in words]), strict=True):
            if word.upos and word.upos != "PUNCT":
                lemmas = {comparable(each, tagger.grammar) for each in (word.lemma, token.lemma)}
                found.update({("lemma", "right"): len(lemmas) == 1, ("lemma", "all"): 1})
            if word.analysis:
                same = len(
                    set(map(tagger.grammar.facts.lower, (word.analysis, token.analysis or "")))
                )
                found.update({("with marks", "right"): same == 1, ("with marks", "all"): 1})
    return found


def show(title, found):
    names = sorted({name for name, _ in found})
    shares = (f"{name} {found[name, 'right'] / found[name, 'all']:.2%}" for name in names)
    print(f"{title}: {'; '.join(shares)}", flush=True)


def nltk_taggers():
    from nltk import tag
    from nltk.tag.brill import fntbl37

    def guesser(pairs):
        return tag.AffixTagger(pairs, backoff=tag.DefaultTagger("NOUN"))

    def perceptron(pairs):
        random.seed(1)
        made = tag.PerceptronTagger(load=False)
        made.train(pairs)
        return made

    def tnt(pairs):
        made = tag.TnT(C=True)
        made.train(pairs)
        return made

    def brill(pairs):
        first = tag.UnigramTagger(pairs, backoff=guesser(pairs))
        return tag.BrillTaggerTrainer(first, fntbl37()).train(pairs, max_rules=500)

    return {"crf": perceptron, "hmm": tnt, "brill": brill}


def english(folder):
    training = read_corpus(folder / "ud_en_ewt/en_ewt-ud-train.conllu.gz")
    held = {n: read_corpus(folder / f"ud_en_{n}/en_{n}-ud-dev.conllu.gz") for n in ("ewt", "gum")}

    def pairs(corpus):
        return [[(word.form, word.upos) for word in sentence.words] for sentence in corpus]

    for method, peer in nltk_taggers().items():
        start = time.perf_counter()
        model = train_taggers.english_model(training, method)
        middle = time.perf_counter()
        theirs = peer(pairs(training))
        seconds = middle - start, time.perf_counter() - middle
        print("{} trains in {:.0f} s, and NLTK's in {:.0f} s".format(method, *seconds))
        for name, corpus in held.items():
            show(f"{method}, {name}", counts(Tagger(fstlib.load("en"), model), corpus))
            print(f"NLTK's {peer.__name__}, {name}: upos {theirs.accuracy(pairs(corpus)):.2%}")


def turkish_fold(corpora, method, fold):
    def parts(corpus):
        start, end = (len(corpus) * n // FOLDS for n in (fold, fold + 1))
        return corpus[:start] + corpus[end:], corpus[start:end]

    (boun, held_boun), (trmor, held_trmor) = parts(corpora.boun), parts(corpora.trmor)
    model = train_taggers.turkish_model(corpora._replace(boun=boun, trmor=trmor), method)
    tagger = Tagger(fstlib.load("tr"), model)
    return counts(tagger, held_boun, surface=True), counts(tagger, held_trmor)


def turkish(folder, wheel):
    corpora = train_taggers.turkish_corpora(folder, wheel)
    imst = read_corpus(folder / "ud_tr_imst/tr_imst-ud-dev.conllu.gz")
    for method in train_taggers.METHODS:
        with ProcessPoolExecutor(2) as pool:
            folds = list(pool.map(turkish_fold, [corpora] * FOLDS, [method] * FOLDS, range(FOLDS)))
        for name, column in zip(("boun", "trmor"), zip(*folds, strict=True), strict=True):
            show(f"{method}, {name}", sum(column, Counter()))
        show(f"{method}, imst", counts(Tagger(fstlib.load("tr"), method=method), imst, True))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("language", choices=("tr", "en"))
    parser.add_argument("corpora", type=Path, help="as for scripts/train_taggers.py")
    parser.add_argument("--wheel", type=Path)
    given = parser.parse_args()
    if given.language == "en":
        english(given.corpora)
    elif given.wheel:
        turkish(given.corpora, given.wheel)
    else:
        parser.error("Turkish needs --wheel")


if __name__ == "__main__":
    main()
