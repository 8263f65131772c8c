"""Coverage and lemmas of a grammar on a treebank.

    python tests/bench/accuracy.py tr tr_boun-ud-dev.conllu.gz --surface
    python tests/bench/accuracy.py en en_ewt-ud-dev.conllu.gz

Punctuation is skipped. Lemmas are compared without case, the circumflex and a final -mak or -mek.
"""

import argparse
import gzip
from collections import Counter

import fstlib


def words(path, surface):
    """Forms and lemmas. With `surface`, a multiword token is one word, with its first lemma."""
    token, inside_until = None, 0
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8-sig") as lines:
        for line in lines:
            fields = line.split("\t")
            if len(fields) < 4 or line.startswith("#"):
                inside_until = 0
                continue
            number, form, lemma, pos = fields[:4]
            if "-" in number and surface:
                token, inside_until = form, int(number.split("-")[1])
            elif number.isdigit() and (token or int(number) > inside_until):
                if pos != "PUNCT":
                    yield token or form, lemma
                token = None


def comparable(lemma, grammar):
    lemma = "".join(grammar.facts.casing.get(letter, letter) for letter in lemma).lower()
    lemma = lemma.translate(str.maketrans("âîû", "aiu"))
    return lemma[:-3] if lemma.endswith(("mak", "mek")) and lemma[:-3] else lemma


def scores(grammar, pairs):
    counts = Counter()
    for form, lemma in pairs:
        analyses = grammar.analyze(form, guess=True) if len(form) <= 1024 else []
        known = bool(analyses) and not analyses[0].guessed
        lemmas = [comparable(each, grammar) for each in [a.lemma for a in analyses] or [form]]
        right = comparable(lemma, grammar)
        counts.update(words=1, known=known, analyses=len(analyses) * known)
        counts.update(among=bool(analyses) and right in lemmas, first=lemmas[0] == right)
    total = counts["words"]
    return {
        "Words": f"{total:,}",
        "With an analysis, not guessed": f"{counts['known'] / total:.2%}",
        "Right lemma among the analyses, guesses included": f"{counts['among'] / total:.2%}",
        "First lemma right": f"{counts['first'] / total:.2%}",
        "Analyses a known word": f"{counts['analyses'] / counts['known']:.2f}",
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("grammar")
    parser.add_argument("treebanks", nargs="+", metavar="CONLLU")
    parser.add_argument(
        "--surface", action="store_true", help="count a multiword token as one word"
    )
    given = parser.parse_args()
    pairs = (pair for path in given.treebanks for pair in words(path, given.surface))
    for name, figure in scores(fstlib.load(given.grammar), pairs).items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
