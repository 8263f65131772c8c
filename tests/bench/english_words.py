"""The share of UniMorph's English verb forms that the grammar generates, guessing allowed.

    python tests/bench/english_words.py eng.trn.gz

Each line of the file is a lemma, its tags and a form. A checksum of the lemma splits the file in
two halves, so that one can be studied with --misses while the other stays unseen.
"""

import argparse
import gzip
import zlib
from collections import Counter

import fstlib

TAGS = {
    "V;NFIN": ["+Verb+Inf"],
    "V;PRS;NOM(3,SG)": ["+Verb+Pres+3sg"],
    "V;V.PTCP;PRS": ["+Verb+Prog"],
    "V;PST": ["+Verb+PastBoth+123SP", "+Verb+Past+123SP"],
    "V;V.PTCP;PST": ["+Verb+PastBoth+123SP", "+Verb+PastPart"],
}


def rows(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t") for line in lines if line.strip()]


def forms(grammar, lemma, tags):
    """The forms of a known verb, or else the guesses."""
    for guess in (False, True):
        found = [
            form for each in TAGS[tags] for form in grammar.generate(lemma + each, guess=guess)
        ]
        if found:
            return found
    return []


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("table")
    parser.add_argument("-g", "--grammar", default="en")
    parser.add_argument("--misses", action="store_true", help="list those of the first half")
    given = parser.parse_args()
    grammar = fstlib.load(given.grammar)
    halves = [Counter(), Counter()]
    for lemma, tags, form in rows(given.table):
        half = zlib.crc32(lemma.encode()) % 2
        found = forms(grammar, lemma, tags)
        halves[half].update(rows=1, among=form in found, first=found[:1] == [form], made=len(found))
        if given.misses and half == 0 and form not in found:
            print(lemma, form, ",".join(found), sep="\t")
    print("| Part | Forms | Generated | Generated first | Answers a form |\n|---|---|---|---|---|")
    parts = {"First half": halves[0], "Second half": halves[1], "All": halves[0] + halves[1]}
    for name, counts in parts.items():
        total = counts["rows"]
        shares = f"{counts['among'] / total:.2%} | {counts['first'] / total:.2%}"
        print(f"| {name} | {total:,} | {shares} | {counts['made'] / total:.2f} |")


if __name__ == "__main__":
    main()
