"""Write lexicons/en/search/keys.morph: the search key of each derived English lemma.

    python scripts/derive_english.py /usr/share/wordnet

The folder is WordNet 3.0's (Debian's wordnet-base). A lemma leads to a shorter one that is spelt
like its start, if WordNet links the two as derived or as spellings of one word, or if it is the
participle of a verb that is commoner than it (heating, but not evening). Its key is the end of that
chain, so every key is a word.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path

import fstlib
from fstlib.atomic import replacing

TARGET = Path(__file__).resolve().parents[1] / "lexicons/en/search/keys.morph"
HEADER = """\
# Keys for search: `key : lemma`. Made by scripts/derive_english.py from WordNet; see NOTICE.

lexicon Keys
"""
DERIVED = ("+", "\\", "<")  # WordNet's pointers: derivation, pertainym, participle

Synsets = dict[tuple[str, str], tuple[list[str], list[list[str]]]]


def read_synsets(folder: Path) -> Synsets:
    """By offset and part of speech: the words, and the pointers."""
    synsets: Synsets = {}
    for name in "noun", "verb", "adj", "adv":
        for line in (folder / f"data.{name}").read_text("utf-8").splitlines():
            if not line.startswith(" "):
                fields = line.partition(" | ")[0].split()
                end = 4 + 2 * int(fields[3], 16)
                words = [re.sub(r"\(.*", "", word) for word in fields[4:end:2]]
                pointers = [fields[end + 1 + 4 * n :][:4] for n in range(int(fields[end]))]
                synsets[fields[0], fields[2].replace("s", "a")] = words, pointers
    return synsets


def read_counts(folder: Path) -> Counter[tuple[str, str]]:
    """How often WordNet's corpus has each lemma with each part of speech."""
    counts: Counter[tuple[str, str]] = Counter()
    for line in (folder / "cntlist.rev").read_text("utf-8").splitlines():
        sense, _, count = line.split()
        lemma, _, kind = sense.partition("%")
        counts[lemma, "nvara"[int(kind[0]) - 1]] += int(count)
    return counts


def links(folder: Path) -> Iterator[tuple[str, str]]:
    grammar, synsets, counts = fstlib.load("en"), read_synsets(folder), read_counts(folder)
    for (_, pos), (words, pointers) in synsets.items():
        for kind, offset, other_pos, ends in pointers:
            if kind in DERIVED and ends != "0000":
                others = synsets[offset, other_pos.replace("s", "a")][0]
                yield words[int(ends[:2], 16) - 1], others[int(ends[2:], 16) - 1]
        for word in words:
            yield from ((word, other) for other in words if len(word) > 5 and one_edit(word, other))
            for analysis in grammar.analyze(word, exact=True) if pos in "an" else ():
                verb = analysis.lemma
                participle = analysis.pos == "Verb" and "^DB" not in analysis.tags
                if participle and len(word) > 5 and counts[verb, "v"] >= counts[word, pos]:
                    yield word, verb


def one_edit(one: str, other: str) -> bool:
    start = len(commonprefix([one, other]))
    end = len(commonprefix([one[start:][::-1], other[start:][::-1]]))
    return max(len(one), len(other)) - start - end == 1


def keys(folder: Path) -> dict[str, str]:
    shorter = defaultdict(list)
    for pair in links(folder):
        base, word = sorted(map(str.lower, pair), key=lambda each: (len(each), each))
        shared = len(commonprefix([base, word]))
        derived = len(word) > len(base) and shared >= max(3, len(base) - 3)
        alike = derived or (len(base) > 5 and one_edit(base, word))
        if alike and base != word and (base + word).isalpha():
            shorter[word].append(base)
    found: dict[str, str] = {}
    for word in sorted(shorter, key=lambda each: (len(each), each)):
        base = min(shorter[word], key=lambda each: (len(each), each))
        found[word] = found.get(base, base)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    found = keys(parser.parse_args().wordnet)
    lines = sorted(f"    {key} : {lemma}\n" for lemma, key in found.items())
    with replacing(TARGET) as file:
        file.write((HEADER + "".join(lines)).encode())


if __name__ == "__main__":
    main()
