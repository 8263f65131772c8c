"""Spelling: first suggestions on lists of misspellings, and what is done to a right text.

    python tests/bench/spelling.py en --pairs wikipedia.sample.tsv --hunspell en_US
    python tests/bench/spelling.py tr --text test.txt

A list has a wrong word, a tab and the right one on each line. The text has a sentence a line. It is
scored as it is, without its letters' marks, and with each particle joined or a like suffix parted.
"""

import argparse
import re
import subprocess
import time
from pathlib import Path

import fstlib


def score_pairs(grammar, path, dictionary):
    pairs = [line.split("\t")[:2] for line in path.read_text("utf-8").splitlines()]
    grammar.correct("a")
    start = time.perf_counter()
    found = [grammar.correct(wrong) for wrong, _ in pairs]
    rate = len(pairs) / (time.perf_counter() - start)
    right = sum(each[:1] == [meant] for each, (_, meant) in zip(found, pairs, strict=True))
    print(
        f"{path.name}: first right {right / len(pairs):.1%} of {len(pairs)}, {rate:,.0f} a second"
    )
    if dictionary:

        def seconds(words):
            start = time.perf_counter()
            command = ["hunspell", "-a", "-i", "utf-8", "-d", dictionary]
            subprocess.run(
                command, input="\n".join(words).encode(), capture_output=True, check=True
            )
            return time.perf_counter() - start

        theirs = 100 / (seconds([wrong for wrong, _ in pairs[:100]]) - seconds([]))
        print(f"hunspell: {theirs:,.0f} a second, so {rate / theirs:.0f}×")


def score_text(grammar, path):
    text, corrector = path.read_text("utf-8"), grammar.corrector
    words = [word for word in text.split() if any(map(str.isalpha, word))]
    changes = [each for each in corrector.check(text) if each.sure]
    real = sum(all(map(grammar.analyze, each.word.split())) for each in changes)
    print(f"Changed as it is: {len(changes) / len(words):.2%}, real {real / len(words):.2%}")
    if not grammar.facts.unmarked:
        return
    marks = dict(grammar.facts.unmarked)
    capitals = {small: capital for capital, small in grammar.facts.casing.items()}
    marks |= {capitals.get(a, a.upper()): b.upper() for a, b in marks.items()}
    marks |= {capital: small.upper() for small, capital in capitals.items()}
    restored = corrector.correct_text(text.translate(str.maketrans(marks)), restore=True)
    pairs = zip(text.split(), restored.split(), strict=True)
    right = sum(a == b for a, b in pairs if any(map(str.isalpha, a)))
    print(f"Words right after restoring: {right / len(words):.2%} of {len(words):,}")
    for particle in ("d[ae]", "ki", "m[ıiuü]"):
        for work, pattern, wrong in (
            ("joined", rf"(?<=[^\W\d]) ({particle})\b(?= )", r"\1"),
            ("parted", rf"(?<=[^\W\d]{{3}})({particle})\b(?= )", r" \1"),
        ):
            lines = [line for line in text.splitlines() if re.search(pattern, line)][:200]
            mended = sum(
                corrector.correct_text(re.sub(pattern, wrong, line, count=1))
                == corrector.correct_text(line)
                for line in lines
            )
            print(f"{particle} {work}: {mended} of {len(lines)} mended")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("grammar")
    parser.add_argument("--pairs", type=Path, nargs="+", default=[])
    parser.add_argument("--hunspell", metavar="DICTIONARY")
    parser.add_argument("--text", type=Path)
    given = parser.parse_args()
    grammar = fstlib.load(given.grammar)
    for path in given.pairs:
        score_pairs(grammar, path, given.hunspell)
    if given.text:
        score_text(grammar, given.text)


if __name__ == "__main__":
    main()
