"""The speed of `stem` and `lemmatize` beside PyStemmer and simplemma, one distinct word a call.

python tests/bench/stemming.py tr turkish.txt
"""

import re
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

import simplemma
import Stemmer
from measuring import header, median_seconds, speed_row

import fstlib


def main(name, text):
    grammar = fstlib.load(name)
    tokens = re.findall(r"\w\w+", grammar.facts.lower(Path(text).read_text("utf-8")))
    words = list(dict.fromkeys(tokens))[:100_000]
    Random(0).shuffle(words)
    words = "\n".join(words).split()  # side by side in memory, as when they are read from a file

    def seconds(function):
        start = time.perf_counter()
        for word in words:
            function(word)
        return time.perf_counter() - start

    header()
    uncached = simplemma.Lemmatizer(cache_max_size=0)
    for work, ours, peer, theirs, factor in (
        ("`stem`", grammar.stem, "PyStemmer", Stemmer.Stemmer(name, 0).stemWord, 1),
        ("`lemmatize`", grammar.lemmatize, "simplemma", partial(uncached.lemmatize, lang=name), 5),
    ):
        mine, other = median_seconds([partial(seconds, ours), partial(seconds, theirs)], 15)
        speed_row(f"{work}, {len(words):,} words", len(words), mine, {peer: other}, factor)


if __name__ == "__main__":
    main(*sys.argv[1:])
