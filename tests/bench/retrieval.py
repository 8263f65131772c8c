"""How much each stemmer improves search: the mean average precision of BM25.

    python tests/bench/retrieval.py tr FOLDER...

A folder has docs.tsv and queries.tsv (id TAB text) and qrels.tsv (query TAB document), each perhaps
gzipped. It uses bm25s with its defaults, tokens in lower case, and its stop list for English only.
With --refine, stemmers are also refined on each folder's documents, without its queries.
"""

import argparse
import gzip
import re
from collections import defaultdict
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from bm25s.stopwords import STOPWORDS_EN

import fstlib
from fstlib.conflation import Settings, refine

REFINEMENTS = {
    "components": Settings("components"),
    "partition": Settings("partition"),
    "components, `--min-count 1`": Settings("components", min_count=1),
    "partition, `--min-count 1`": Settings("partition", min_count=1),
}


def rows(folder, name):
    [path] = Path(folder).glob(f"{name}.tsv*")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t") for line in lines]


class Collection:
    def __init__(self, folder, facts):
        stop = set(STOPWORDS_EN if facts.language == "en" else ())

        def tokens(name):
            return {
                key: [
                    word
                    for word in re.findall(r"\w\w+", facts.lower(" ".join(text)))
                    if word not in stop
                ]
                for key, *text in rows(folder, name)
            }

        self.documents, self.queries = tokens("docs"), tokens("queries")
        numbers = {key: number for number, key in enumerate(self.documents)}
        self.relevant = defaultdict(list)
        for query, document, *_ in rows(folder, "qrels"):
            self.relevant[query].append(numbers[document])

    def precisions(self, stem):
        """The average precision of each query."""
        texts = [*self.documents.values(), *self.queries.values()]
        keys = {word: stem(word) for word in {word for text in texts for word in text}}
        index = bm25s.BM25()
        index.index(
            [[keys[word] for word in text] for text in self.documents.values()], show_progress=False
        )
        found = []
        for query, relevant in self.relevant.items():
            terms = index.get_tokens_ids([keys[word] for word in self.queries[query]])
            scores = index.get_scores_from_ids(terms)
            order = np.argsort(-scores, kind="stable")
            ranks = np.flatnonzero(np.isin(order, relevant)) + 1
            found.append(np.mean(np.arange(1, len(ranks) + 1) / ranks))
        return np.array(found)


def show(name, precisions):
    cells = (f"{p.mean():.4f} ({p[1::2].mean():.4f}) |" for p in precisions)
    print(f"| {name} |", *cells, flush=True)


def refined(grammar, collection, stem, settings):
    texts = map(" ".join, collection.documents.values())
    return refine(grammar, texts, settings, stemmer=stem).stem


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("grammar")
    parser.add_argument("folders", nargs="+", metavar="FOLDER")
    parser.add_argument("--stemmer", help="a second grammar, from `morphc build --stemmer`")
    parser.add_argument("--refine", action="store_true", help="add corpus-based stemming")
    given = parser.parse_args()
    grammar = fstlib.load(given.grammar)
    stemmers = {
        "None": str,
        "First five letters": lambda word: word[:5],
        "Snowball": Stemmer.Stemmer(grammar.facts.language).stemWord,
        "`lemmatize`": lambda word: grammar.facts.lower(grammar.lemmatize(word)),
        "`stem`": grammar.stem,
    }
    if given.stemmer:
        stemmers["`stem`, without a lexicon"] = fstlib.load(given.stemmer).stem
    collections = [Collection(folder, grammar.facts) for folder in given.folders]
    for name, stem in stemmers.items():
        show(name, [each.precisions(stem) for each in collections])
        if given.refine and name not in ("None", "`lemmatize`"):
            for label, settings in REFINEMENTS.items():
                show(
                    f"{name}, {label}",
                    [c.precisions(refined(grammar, c, stem, settings)) for c in collections],
                )


if __name__ == "__main__":
    main()
