"""Misspellings that the Turkish grammar accepts, and its agreement with TrMor.

    python tests/bench/turkish_words.py --misspellings turkish-misspellings.tsv \\
        --trmor trmor2016.txt.gz

The misspellings are the first column of a table with a header. A line of TrMor is a token and its
analyses, the right one first. Analyses are compared tag for tag, without letter case.
"""

import argparse
import gzip
import sys
from collections import Counter

import fstlib


def lines(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8-sig") as file:
        return file.read().splitlines()


def caseless(analysis):
    return analysis.replace("İ", "i").lower().replace("ı", "i")


def misspelling_scores(grammar, path, misses):
    words = [line.split("\t")[0] for line in lines(path)[1:] if line]
    accepted = [word for word in words if grammar.analyze(word)]
    misses.update(f"{word}\t{grammar.analyze(word)[0]}" for word in accepted)
    return {
        "Misspellings": f"{len(words):,}",
        "Misspellings accepted": f"{len(accepted) / len(words):.2%}",
    }


def trmor_scores(grammar, path, misses):
    counts = Counter()
    for fields in map(str.split, lines(path)):
        if len(fields) < 2 or fields[1].endswith(("Tag", "+Punc")):
            continue
        word, right = fields[:2]
        ours = [caseless(analysis) for analysis in grammar.analyze(word, guess=True)]
        counts.update(words=1, among=caseless(right) in ours, first=[caseless(right)] == ours[:1])
        if caseless(right) not in ours:
            misses[f"{word}\t{right}"] += 1
    total = counts["words"]
    return {
        "Words of TrMor, without punctuation": f"{total:,}",
        "Its analysis among ours, guesses included": f"{counts['among'] / total:.2%}",
        "Its analysis first": f"{counts['first'] / total:.2%}",
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("-g", "--grammar", default="tr")
    parser.add_argument("--misspellings", metavar="TSV")
    parser.add_argument("--trmor", metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="list them on standard error")
    given = parser.parse_args()
    if not (given.misspellings or given.trmor):
        parser.error("give --misspellings, --trmor or both")
    grammar, figures, misses = fstlib.load(given.grammar), {}, Counter()
    if given.misspellings:
        figures |= misspelling_scores(grammar, given.misspellings, misses)
    if given.trmor:
        figures |= trmor_scores(grammar, given.trmor, misses)
    for name, figure in figures.items():
        print(f"| {name} | {figure} |")
    if given.misses:
        for miss, count in misses.most_common():
            print(f"{count}\t{miss}", file=sys.stderr)


if __name__ == "__main__":
    main()
