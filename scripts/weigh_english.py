"""Move the stems of lexicons/en/imported/ that are also another word's form to a fitting band.

    python scripts/weigh_english.py en_ewt-ud-train.conllu.gz

Run it after import_english.py, whose bands come from WordNet's counts. Those cannot tell whether
`wedding` is more often itself or a form of wed. Here the treebank's lemmas decide, and the stem
moves just far enough to come before or after its rival. Where the treebank is silent, an uncommon
stem in -ing comes after its verb.
"""

import argparse
import math
from collections import Counter
from pathlib import Path

from english_treebank import LEXICONS, TAGS, build, words

import fstlib
from fstlib.atomic import replacing

BANDS = ("VeryCommon", "Common", "Ordinary", "Uncommon", "Rare", "Shadowed")
WEIGHTS = dict(zip(BANDS, (1, 2, 3, 4, 5, 7), strict=True))
# A stem must have been seen this much more often than its rivals to be moved before them.
MARGIN = 2

Counts = Counter[tuple[str, str]]
"""How often a form has a lemma."""


def fitting_band(
    lemma: str, lexicon: str, band: str, grammar: fstlib.Morphology, counts: Counts
) -> str:
    found = [each for each in grammar.analyze(lemma) if "^DB" not in each]
    rivals = [each for each in found if each.lemma != lemma]
    if not rivals or not any(each.startswith(f"{lemma}+{TAGS[lexicon]}") for each in found):
        return band
    rival = rivals[0].weight
    lead = counts[lemma, lemma] - sum(counts[lemma, other] for other in {r.lemma for r in rivals})
    weight = WEIGHTS[band]
    if lead >= MARGIN and weight >= rival:
        return BANDS[max(0, min(math.ceil(rival) - 2, 4))]
    gerund = lemma.endswith("ing") and "+Prog" in rivals[0] and weight > 3 and rival < 6
    if (lead < 0 or (lead == 0 and gerund)) and weight <= rival:
        return next((each for each in BANDS if WEIGHTS[each] > rival), BANDS[-1])
    return band


def weigh(lexicon: str, grammar: fstlib.Morphology, counts: Counts) -> None:
    path = LEXICONS / "imported" / f"{lexicon.lower()}.morph"
    header, _, *blocks = path.read_text(encoding="utf-8").rstrip("\n").split("\n\n")
    bands: dict[str, list[str]] = {band: [] for band in BANDS}
    for block in blocks:
        heading, *entries = block.split("\n")
        _, name, _, continuation, *_ = heading.split()
        for entry in entries:
            lemma = entry.split()[0]
            band = fitting_band(lemma, lexicon, name.removesuffix(lexicon), grammar, counts)
            bands[band].append(entry)
    used = [band for band in BANDS if bands[band]]
    lines = [header, "", f"lexicon {lexicon}", *(f"    -> {band}{lexicon}" for band in used)]
    for band in used:
        lines += ["", f"lexicon {band}{lexicon} -> {continuation} weight {WEIGHTS[band]}"]
        lines += sorted(bands[band], key=lambda entry: entry.split()[0].strip('"'))
    with replacing(path) as file:
        file.write("\n".join([*lines, ""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("treebank", type=Path, help="a gzipped CoNLL-U file")
    treebank = parser.parse_args().treebank
    counts = Counter((word.form.lower(), word.lemma.lower()) for word in words(treebank))
    grammar = build()
    for lexicon in ("Nouns", "Adjectives", "Adverbs"):
        weigh(lexicon, grammar, counts)


if __name__ == "__main__":
    main()
