"""Write lexicons/tr/attested/: the words that corpora show and the other lexicons lack.

    python scripts/attest_turkish.py CORPUS... --counts tr_50k.txt.gz

lexicons/tr/NOTICE names the corpora, and turkish_corpora.py their formats. Run this after
import_turkish.py, and weigh_turkish.py after this. The grammar does the morphology: it is built
without attested/, and its analyses of the corpora decide what is listed.

derived.morph   Derived words in common use, which become lemmas too: farklı, gazeteci.
deverbal.morph  The same for voices and verbal nouns, which any verb has: yönlendir, uygulama.
names.morph     Names and acronyms, with the sounds that their suffixes show: Russell'ın.
                Those that turkish_typos.py takes for misspellings are left out.
titles.morph    Common nouns that are written as names, and so take an apostrophe: Fakültesi'nde.
variants.morph  Older spellings with a circumflex: âlet.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from turkish_corpora import build_with, is_treebank, labelled_words, listed_counts, passages, words
from turkish_entries import (
    LEXICONS,
    PLAIN,
    RAREST,
    Entry,
    capitalised,
    classified,
    ending,
    entries_text,
    heading,
    lower,
    read_entries,
    vowels,
    withheld_stems,
    write_entries,
)
from turkish_typos import Spellings, skeleton

import fstlib

FILES = ("derived", "deverbal", "names", "titles", "variants")

# A derivation, the lexicon that its words join, and in how many passages one must occur.
DERIVATIONS = {
    "Adj+With": ("Adjectives", 1),
    "Adj+Without": ("Adjectives", 1),
    "Adj+Related": ("Adjectives", 1),
    "Adj+JustLike": ("Adjectives", 2),
    "Adj+Agt": ("Adjectives", 4),
    "Adj+FitFor": ("Adjectives", 30),
    "Adverb+Ly": ("Adverbs", 2),
    "Noun+Ness": ("Nouns", 1),
    "Noun+Agt": ("Nouns", 1),
    "Noun+Dim": ("Nouns", 3),
    "Noun+Inf2": ("ActionNouns", 4),
    "Noun+Inf3": ("ActionNouns", 6),
    "Verb+Become": ("Verbs", 1),
    "Verb+Acquire": ("Verbs", 2),
    "Verb+Caus": ("Verbs", 25),
    "Verb+Pass": ("Verbs", 2),
}
DEVERBAL = ("Noun+Inf2", "Noun+Inf3", "Verb+Caus", "Verb+Pass")
BARE_FORM = {"ActionNouns": "+A3sg+Pnon+Nom", "Nouns": "+A3sg+Pnon+Nom", "Verbs": "+Pos+Imp+A2sg"}
# An analysis that costs this much more than a word's best is no evidence.
MARGIN = 6

SOUNDS = [f"<{vowel}>{consonant}" for vowel in "aeoö" for consonant in ("", "<n>", "<t>")]
PROBE = "Qq"
NAME_LEXICONS = ("Names", "MinorNames", "Acronyms")
OPEN_LEXICONS = ("Nouns", "Adjectives", "Adverbs", "CapitalisedNouns", *NAME_LEXICONS)
TITLE_LEXICONS = ("Nouns", "ActionNouns", "CompoundNouns", "Adjectives")
TITLE_HEAD = re.compile(r"[^+]+\+(Adj|(Noun|Adj\^DB\+Noun\+Zero)\+A3(sg|pl)\+(Pnon|P3sg)\+Nom)")


@dataclass
class Evidence:
    """In how many passages each word occurs, and occurs inside a sentence; treebanks' lemmas."""

    anywhere: Counter[str] = field(default_factory=Counter)
    inside: Counter[str] = field(default_factory=Counter)
    lemmas: set[str] = field(default_factory=set)


def gather(corpora: Iterable[Path], lists: Iterable[Path]) -> Evidence:
    evidence = Evidence()
    for path in corpora:
        for passage in passages(path):
            found = set(words(passage))
            evidence.anywhere.update({word for word, _ in found})
            evidence.inside.update(word for word, inside in found if inside)
        if is_treebank(path):
            evidence.lemmas.update(lemma for _, lemma, _ in labelled_words(path))
    # A word that is frequent enough to be listed counts as two passages.
    evidence.anywhere.update({word: 2 for word, _ in listed_counts(lists)})
    return evidence


def derivations(analysis: str) -> Iterator[tuple[str, str]]:
    """Each derivation of an analysis that may make a dictionary word, and the analysis up to it."""
    for match in re.finditer(r"\^DB\+(\w+\+\w+)", analysis):
        kind, before = match[1], analysis[: match.start()]
        if re.search(r"\+(Neg|Able|Rel|Abbr|Num|Pron)\b", before):
            return
        # Only the plural with no possessor shows that -mA has made a noun: uygulamalar.
        if kind == "Noun+Inf2" and not analysis.startswith("+A3pl+Pnon", match.end()):
            continue
        if kind in DERIVATIONS:
            yield kind, analysis[: match.end()]


def stems_before(grammar: fstlib.Morphology, analysis: str) -> Iterator[str]:
    """The verb that the last derivation starts from, without a last letter that may be voiced."""
    for stem in grammar.generate(analysis.rpartition("^DB")[0] + BARE_FORM["Verbs"]):
        yield stem[:-1]


def derived_words(grammar: fstlib.Morphology, evidence: Evidence) -> Iterator[tuple[str, Entry]]:
    counts: Counter[tuple[str, str]] = Counter()
    for word, count in evidence.anywhere.items():
        # A name is the base of a derived word only if nothing else is: Ankaralı.
        analyses = [] if "'" in word else grammar.analyze(lower(word)) or grammar.analyze(word)
        likely = (each for each in analyses if each.weight <= analyses[0].weight + MARGIN)
        for found in {found for each in likely for found in derivations(each)}:
            counts[found] += count
    for (kind, analysis), count in counts.items():
        lexicon, needed = DERIVATIONS[kind]
        for word in grammar.generate(analysis + BARE_FORM.get(lexicon, ""))[:1]:
            is_common = count >= needed + 2 * word[0].isupper()
            # A passive is a word of its own only if its root has changed: ayrıl, not yapıl.
            if kind == "Verb+Pass" and word.startswith(tuple(stems_before(grammar, analysis))):
                is_common = False
            if word.isalpha() and len(vowels(word)) > 1 and (is_common or word in evidence.lemmas):
                yield kind, Entry(lexicon, word, False, word)


def sounds_shown(grammar: fstlib.Morphology, suffixes: Counter[str]) -> Counter[str]:
    """For each way that a name may end, how many of these suffixes fit it."""
    votes: Counter[str] = Counter()
    for suffix, count in suffixes.items():
        for lemma in {each.lemma for each in grammar.analyze(f"{PROBE}'{suffix}")}:
            votes[SOUNDS[int(lemma.removeprefix(PROBE))]] += count
    return votes


def spelled_sounds(name: str) -> str:
    return "".join(f"<{sound}>" for sound in ending(lower(name)) if sound)


def likeliest_sounds(name: str, votes: Counter[str]) -> str:
    """Where the suffixes leave a choice, the sounds nearest to the spelling."""
    spelled = spelled_sounds(name)
    if name.isupper() and not vowels(lower(name[-2:])) and name[-1].isalpha():
        spelled = "<e>"
    return max(
        SOUNDS, key=lambda s: (votes[s], s == spelled, s[3:] == spelled[3:], s[:3] == spelled[:3])
    )


def is_slip(name: str, grammar: fstlib.Morphology, common: set[str], evidence: Evidence) -> bool:
    """Whether this is a word in disguise: joined to another, in ASCII, with no apostrophe."""
    if "-" in name and any(len(part) > 3 and grammar.analyze(part) for part in name.split("-")):
        return True
    if evidence.anywhere[lower(name)] > evidence.inside[name] or skeleton(name) in common:
        return True
    for cut in range(4, len(name) - 1):
        if evidence.anywhere[f"{name[:cut]}'{name[cut:]}"] > evidence.anywhere[name]:
            return bool(grammar.analyze(f"{name[:cut]}'{name[cut:]}"))
    return False


def names(grammar: fstlib.Morphology, evidence: Evidence, listed: list[Entry]) -> Iterator[Entry]:
    known = {entry.stem: entry for entry in listed if entry.lexicon in NAME_LEXICONS}
    others = {e.stem for e in listed if e.lexicon in ("CompoundNames", "CapitalisedNouns")}
    common = {
        skeleton(word)
        for word, count in evidence.anywhere.items()
        if count >= 20 and grammar.analyze(word)
    }
    spellings = Spellings(evidence.anywhere, (entry.stem for entry in listed))
    uses: Counter[str] = Counter()
    suffixes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in evidence.anywhere.items():
        name, _, suffix = word.partition("'")
        if name[0].isupper() and len(name) > 1 and suffix == lower(suffix):
            # An apostrophe shows a name better than a capital does.
            uses[name] += 2 * count if suffix else evidence.inside[word]
            if suffix:
                suffixes[name][suffix] = count
    for name, count in uses.items():
        votes = sounds_shown(grammar, suffixes[name])
        refused = Counter(
            {s: n for s, n in suffixes[name].items() if not grammar.analyze(f"{name}'{s}")}
        )
        if name in known:
            other = sounds_shown(grammar, refused)
            sounds = likeliest_sounds(name, other)
            # Any foreign name may be read as it is spelled, so that needs little evidence.
            as_spelled = sounds == spelled_sounds(name) and other[sounds]
            if as_spelled or other[sounds] >= max(2, suffixes[name].total() / 5):
                yield replace(known[name], variant=True, marks=sounds, weight=0)
        elif count >= 2 and (votes or not suffixes[name]):
            if grammar.analyze(name):
                # Spelled like a common word, it is a name only if it takes an apostrophe as one.
                if name in others or 2 * refused.total() <= suffixes[name].total():
                    continue
            elif is_slip(name, grammar, common, evidence) or spellings.is_typo(name):
                continue
            if name.isupper() and len(name) > 6:
                continue
            if name.isupper() and uses[capitalised(lower(name))] >= 2:
                continue
            sounds = likeliest_sounds(name, votes)
            marks = "" if sounds == spelled_sounds(name) else sounds
            yield Entry("Acronyms" if name.isupper() else "Names", name, False, name, marks)


def titles(grammar: fstlib.Morphology, evidence: Evidence, listed: list[Entry]) -> Iterator[Entry]:
    counts: Counter[str] = Counter()
    for word, count in evidence.anywhere.items():
        head, _, suffix = word.partition("'")
        if head[0].isupper() and len(head) > 1:
            for each in grammar.analyze(lower(head)):
                if TITLE_HEAD.fullmatch(each):
                    counts[each.lemma] += count if suffix else evidence.inside[word]
    for entry in listed:
        if entry.lexicon in TITLE_LEXICONS and counts[entry.lemma]:
            lexicon = "CompoundTitles" if entry.lexicon == "CompoundNouns" else "Titles"
            yield Entry(lexicon, entry.lemma, False, capitalised(entry.stem), entry.marks)


def circumflexed(
    grammar: fstlib.Morphology, evidence: Evidence, listed: list[Entry]
) -> Iterator[Entry]:
    stems = defaultdict(list)
    for entry in listed:
        if entry.lexicon in OPEN_LEXICONS:
            stems[entry.lemma].append(entry)
    for word in evidence.anywhere:
        plain = word.translate(PLAIN)
        if plain == word or grammar.analyze(word):
            continue
        for analysis in grammar.analyze(plain)[:1]:
            for entry in stems[analysis.lemma]:
                # The last letter may have been voiced.
                kept = len(entry.stem) - (entry.stem[-1] in "pçtk")
                spelling = lower(word) if entry.stem.islower() else word
                stem = spelling[:kept] + entry.stem[kept:]
                if stem != entry.stem and stem.translate(PLAIN) == entry.stem.translate(PLAIN):
                    yield replace(entry, variant=True, stem=stem, weight=0)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument("--counts", type=Path, nargs="*", default=[], help="frequency lists")
    arguments = parser.parse_args()
    evidence = gather(arguments.corpora, arguments.counts)

    # Weights come from the same corpora later, so they must not steer this step.
    texts = {f"attested/{name}.morph": "" for name in FILES}
    listed = list(read_entries(LEXICONS.glob("*.morph")))
    for path in sorted(LEXICONS.glob("imported/*.morph")):
        entries = [replace(entry, weight=0) for entry in read_entries([path])]
        texts[f"imported/{path.name}"] = entries_text(entries)
        listed += entries
    # One made-up name for each ending lets the grammar say which endings a suffix fits.
    probes = [Entry("Names", f"{PROBE}{n}", False, PROBE, each) for n, each in enumerate(SOUNDS)]
    texts["attested/variants.morph"] = entries_text(probes)

    withheld = withheld_stems(LEXICONS)
    found: dict[str, set[Entry]] = {}

    def keep(name: str, entries: Iterable[Entry]) -> None:
        taken = {(e.lexicon, e.lemma, e.stem, e.marks) for e in listed}
        wanted = (e for e in entries if e.variant or (e.lexicon, e.lemma) not in withheld)
        found[name] = {e for e in wanted if (e.lexicon, e.lemma, e.stem, e.marks) not in taken}
        listed.extend(sorted(found[name]))
        texts[f"attested/{name}.morph"] = entries_text(found[name])

    grammar = build_with(texts)
    lemmas = {(entry.lexicon, entry.lemma) for entry in listed}
    lemmas |= {("ActionNouns", entry.lemma) for entry in listed if entry.lexicon == "Nouns"}
    derived = [
        (kind, e)
        for kind, e in derived_words(grammar, evidence)
        if (e.lexicon, e.lemma) not in lemmas
    ]
    keep("derived", (entry for kind, entry in derived if kind not in DEVERBAL))
    keep("deverbal", (entry for kind, entry in derived if kind in DEVERBAL))
    passives = {entry for kind, entry in derived if kind == "Verb+Pass"}
    found["deverbal"] = {
        replace(entry, lexicon="PassiveVerbs") if entry in passives else entry
        for entry in found["deverbal"]
    }
    keep("titles", titles(build_with(texts), evidence, listed))
    grammar = build_with(texts)
    keep("names", map(classified, names(grammar, evidence, listed)))
    keep("variants", circumflexed(grammar, evidence, listed))
    for name, kept in found.items():
        weighed = (replace(entry, weight=RAREST) for entry in kept)
        write_entries(
            LEXICONS / "attested" / f"{name}.morph", weighed, heading("attest_turkish.py")
        )


if __name__ == "__main__":
    main()
