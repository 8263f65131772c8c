"""Import the English stems of lemminflect and WordNet into lexicons/en/imported/.

    pip download --no-deps lemminflect==0.2.3
    apt-get install wordnet-base
    python scripts/import_english.py lemminflect-0.2.3-py3-none-any.whl /usr/share/wordnet

The sources list inflected forms, and the lexicons hold stems. This script knows no spelling rule:
it has the grammar inflect each stem in every notation (`prefer`, `prefer<Double>`, ...) and keeps
the plainest one that gives the listed forms. So morphc must be installed from this checkout, and
the import is run again after a change to the rules or to the irregular words.
"""

import argparse
import gzip
import re
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import morphc

import fstlib
from fstlib.atomic import replacing

LEXICONS = Path(__file__).resolve().parent.parent / "lexicons" / "en"
STEM = re.compile(r"[A-Za-z][A-Za-z'.-]*")
KEYWORDS = {"match", "weight", "analysis-only", "guess-only"}
TRIGGERS = ("", "Keep", "Double", "E", "Hard")
OPEN_TAGS = ("+Noun", "+Prop", "+Verb", "+Adj", "+Adv")

# The least count in WordNet's sense-tagged corpus, for each weight from 1. A stem that was not
# counted is Uncommon if lemminflect has it.
BANDS = {"VeryCommon": 150, "Common": 25, "Ordinary": 4, "Uncommon": 1, "Rare": 0}


@dataclass(frozen=True)
class WordClass:
    """An open class: its lexicon, its name in the sources and its notations in the grammar."""

    lexicon: str
    source: str
    continuations: tuple[str, ...]  # the default comes first
    inflections: tuple[str, ...]


NOUNS = WordClass("Nouns", "noun", ("Noun",), ("+Noun+Pl",))
NAMES = WordClass("Names", "", ("Name",), ())
VERBS = WordClass(
    "Verbs",
    "verb",
    ("Verb",),
    ("+Verb+PastBoth+123SP", "+Verb+Past+123SP", "+Verb+PastPart", "+Verb+Prog", "+Verb+Pres+3sg"),
)
ADJECTIVES = WordClass(
    "Adjectives", "adj", ("Adjective", "Gradable", "Ungradable"), ("+Adj+Comp", "+Adj+Sup")
)
ADVERBS = WordClass("Adverbs", "adv", ("Adverb", "GradableAdverb"), ("+Adv+Comp", "+Adv+Sup"))
CLASSES = (NOUNS, NAMES, VERBS, ADJECTIVES, ADVERBS)
SOURCE_CLASSES = {kind.source: kind for kind in CLASSES if kind.source}


@dataclass
class Word:
    """What the sources say of one lemma in one class."""

    in_wordnet: bool = False
    count: int = 0
    # lemminflect's spellings of each inflection, the usual one first; None if it lacks the word.
    spellings: list[list[str]] | None = None
    # WordNet lists only the forms that its own rules miss, and does not say which is which.
    exceptions: list[str] = field(default_factory=list)

    @property
    def usual(self) -> set[str]:
        if self.spellings is None:
            return set(self.exceptions)
        return {forms[0] for forms in self.spellings}

    @property
    def attested(self) -> set[str]:
        return self.usual.union(*self.spellings or [])


Words = dict[WordClass, defaultdict[str, Word]]


@dataclass(frozen=True)
class Entry:
    """A line of a lexicon."""

    lemma: str
    lexical: str
    continuation: str = ""
    options: str = ""

    def __str__(self) -> str:
        parts = [f'"{self.lemma}"' if self.lemma in KEYWORDS else self.lemma]
        if self.lexical != self.lemma:
            parts += [":", self.lexical]
        if self.continuation:
            parts += ["->", self.continuation]
        return " ".join([*parts, self.options]).rstrip()


@dataclass(frozen=True)
class Notation:
    """One way to enter a lemma, and the inflected forms that the grammar then gives it."""

    entries: tuple[Entry, ...]
    forms: frozenset[str]


# The sources


def read_synsets(path: Path) -> Iterator[tuple[int, list[tuple[str, int]], bool]]:
    """Yield each synset's topic, its words with their sense ids, and whether it is an instance."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.partition("|")[0].split()
            members = fields[4 : 4 + 2 * int(fields[3], 16)]
            lemmas = [lemma.partition("(")[0] for lemma in members[::2]]
            senses = [int(sense, 16) for sense in members[1::2]]
            yield int(fields[1]), list(zip(lemmas, senses, strict=True)), "@i" in fields


def read_wordnet_nouns(path: Path, words: Words) -> set[str]:
    """Sort WordNet's nouns into nouns and names, and return the sense keys of the names."""
    people, living_things = 18, (5, 20)
    name_keys = set()
    for topic, members, instance in read_synsets(path):
        for lemma, sense in members:
            if lemma.islower():
                words[NOUNS][lemma].in_wordnet = True
                continue
            name_keys.add(f"{lemma.lower()}%1:{topic:02}:{sense:02}::")
            if topic == people and not instance:  # Democrat, Englishman
                words[NOUNS][lemma].in_wordnet = True
            elif topic not in living_things:  # those are Latin genera
                for part in lemma.split("_") if instance else [lemma]:
                    if part[:1].isupper() and (part == lemma or "'" not in part):
                        words[NAMES][part].in_wordnet = True
    return name_keys


def read_wordnet(folder: Path, words: Words) -> None:
    name_keys = read_wordnet_nouns(folder / "data.noun", words)
    for kind in (VERBS, ADJECTIVES, ADVERBS):
        for _, members, _ in read_synsets(folder / f"data.{kind.source}"):
            for lemma, _ in members:
                words[kind][lemma].in_wordnet = True

    for kind in SOURCE_CLASSES.values():
        for line in (folder / f"{kind.source}.exc").read_text(encoding="utf-8").splitlines():
            form, *lemmas = line.split()
            for lemma in lemmas:
                if lemma in words[kind] and lemma != form and is_form_of(form, lemma):
                    words[kind][lemma].exceptions.append(form)

    key_classes = {"1": NOUNS, "2": VERBS, "3": ADJECTIVES, "4": ADVERBS, "5": ADJECTIVES}
    for line in (folder / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        key, _, count = line.split()
        lemma, _, sense = key.partition("%")
        if key not in name_keys and lemma in words[key_classes[sense[0]]]:
            words[key_classes[sense[0]]][lemma].count += int(count)


def is_form_of(form: str, lemma: str) -> bool:
    """The sources mix the forms of a compound's spellings: re-set, reset, re set."""
    return bool(STEM.fullmatch(form)) and form.count("-") == lemma.count("-")


def read_lemminflect(wheel: Path, words: Words) -> None:
    with zipfile.ZipFile(wheel) as archive:
        table = gzip.decompress(archive.read("lemminflect/resources/infl_lu.csv.gz"))
    for line in table.decode().splitlines():
        lemma, source, *columns = line.split(",")
        kind = SOURCE_CLASSES[source]
        if lemma not in words[kind]:
            if kind is NOUNS and not lemma.islower():
                kind = NAMES
            elif not lemma.islower() or len(lemma) <= 2:  # mostly abbreviations in a wrong class
                continue
        spellings = [
            [form for form in column.split("/") if is_form_of(form, lemma)] for column in columns
        ]
        if kind is NOUNS:  # it lists an uncountable noun as its own plural
            spellings = [[form for form in forms if form != lemma] for forms in spellings]
        words[kind][lemma].spellings = [forms for forms in spellings if forms]


# The grammar


def read_entries(pattern: str) -> dict[str, dict[str, list[Entry]]]:
    """Read the entries that we write ourselves, by lexicon and lemma."""
    entry = re.compile(
        r"\s+(?!->)([^\s#+]+)(?: : (\S+))?(?: -> (\S+))?( analysis-only)?( weight \S+)?"
    )
    lexicons: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for path in sorted(LEXICONS.glob(pattern)):
        name = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("lexicon "):
                name = line.split()[1].removeprefix("Irregular")
            elif found := entry.fullmatch(line.partition("  #")[0].rstrip()):
                lemma, lexical, continuation, variant, _ = found.groups("")
                lexicons[name][lemma].append(
                    Entry(lemma, lexical or lemma, continuation, variant.strip())
                )
    return lexicons


def build_trial_grammar() -> fstlib.Morphology:
    """Compile English with every string as a stem, between a tag and the name of a notation."""
    lines = [
        "include en",
        "lexicon Root",
        "    <Trial> : 0 -> AnyStem",
        "lexicon AnyStem",
        """    match { Lower Upper "'" "." "-" }* -> Notations""",
        "lexicon Notations",
    ]
    for kind in SOURCE_CLASSES.values():
        for continuation in kind.continuations:
            for trigger in TRIGGERS:
                lexical = f"<{trigger}>" if trigger else "0"
                lines.append(f"    ^{continuation}{trigger} : {lexical} -> {continuation}")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "trial.morph"
        source.write_text("\n".join([*lines, ""]), encoding="utf-8")
        grammar: fstlib.Morphology = morphc.build(source).load()
        return grammar


class Notations:
    """Finds the entries that give a word the forms that its source lists."""

    def __init__(self, grammar: fstlib.Morphology, words: Words) -> None:
        self.grammar = grammar
        self.irregular = read_entries("irregular-*.morph")
        self.known = {lemma for lemmas in words.values() for lemma in lemmas if len(lemma) > 2}

    def forms(self, stem: str, kind: WordClass) -> frozenset[str]:
        return frozenset(
            form for tags in kind.inflections for form in self.grammar.generate(stem + tags)
        )

    def trial(self, lemma: str, kind: WordClass, notation: str) -> frozenset[str]:
        return self.forms(f"<Trial>{lemma}^{notation}", kind)

    def regular(self, lemma: str, kind: WordClass) -> Iterator[Notation]:
        for trigger in TRIGGERS:
            lexical = f"{lemma}<{trigger}>" if trigger else lemma
            for continuation in kind.continuations:
                named = "" if continuation == kind.continuations[0] else continuation
                forms = self.trial(lemma, kind, continuation + trigger)
                yield Notation((Entry(lemma, lexical, named),), forms)

    def compounds(self, lemma: str, kind: WordClass) -> Iterator[tuple[str, Notation]]:
        """Yield each first part that leaves an irregular word, whose entries the lemma takes."""
        for cut in range(1, len(lemma)):
            first, head = lemma[:cut], lemma[cut:]
            if entries := self.irregular[kind.lexicon].get(head):
                joined = (replace(e, lemma=lemma, lexical=first + e.lexical) for e in entries)
                forms = frozenset(first + form for form in self.forms(head, kind))
                yield first, Notation(tuple(joined), forms)

    def entries(self, lemma: str, word: Word, kind: WordClass) -> list[Entry]:
        if kind is NAMES:
            return [Entry(lemma, lemma)]
        regular = list(self.regular(lemma, kind))
        compounds = dict(self.compounds(lemma, kind)) if kind in (NOUNS, VERBS) else {}
        if kind is NOUNS and not word.usual:
            return self.noun_without_plural(lemma, word, compounds)

        def misfit(notation: Notation) -> tuple[int, int]:
            surplus = 0 if word.spellings is None else len(notation.forms - word.attested)
            return len(word.usual - notation.forms), surplus

        best = min([*regular, *compounds.values()], key=misfit)
        if kind is NOUNS and not word.usual & best.forms:
            plurals = [Entry(lemma, form, "Plural") for form in sorted(word.usual)]
            best = Notation((Entry(lemma, lemma, "Singular"), *plurals), frozenset(word.usual))
        variants = word.attested - best.forms
        if word.spellings is None and kind is NOUNS:
            variants |= regular[0].forms - best.forms
        return [*best.entries, *self.variants(lemma, variants, regular, kind)]

    def noun_without_plural(
        self, lemma: str, word: Word, compounds: dict[str, Notation]
    ) -> list[Entry]:
        if re.search("s$" if word.spellings is not None else "[^aiosu]s$", lemma):
            return [Entry(lemma, lemma, "Singular")]  # chaos, phonetics
        for first, notation in compounds.items():
            linked = first in self.known or first[:-1] in self.known  # fire-man, clan-s-man
            if word.spellings is None and (linked or first.endswith("-")):
                return list(notation.entries)
        return [Entry(lemma, lemma)]

    @staticmethod
    def variants(
        lemma: str, forms: set[str], regular: list[Notation], kind: WordClass
    ) -> Iterator[Entry]:
        """Enter rarer spellings for analysis. Irregular ones are reliable only for nouns."""
        options = "analysis-only weight 2"
        for notation in regular:
            if forms & notation.forms:
                forms = forms - notation.forms
                entry = replace(notation.entries[0], options=options)
                yield replace(entry, continuation="RegularPlural") if kind is NOUNS else entry
        if kind is NOUNS:
            yield from (Entry(lemma, form, "Plural", options) for form in sorted(forms))


# The lexicons


def is_function_word(lemma: str, grammar: fstlib.Morphology) -> bool:
    return any(
        "+Ord" in analysis or not any(tag in analysis for tag in (*OPEN_TAGS, "+Interj"))
        for analysis in grammar.analyze(lemma)
    )


def inflected_forms(kind: WordClass, words: Words, notations: Notations) -> set[str]:
    forms = {form for lemma, word in words[kind].items() for form in word.usual - {lemma}}
    for lemma in read_entries("*.morph")[kind.lexicon]:
        forms |= notations.forms(lemma, kind)
    if kind is NOUNS:
        for lemma in filter(STEM.fullmatch, words[kind]):
            forms |= notations.trial(lemma, kind, "Noun")
    return forms


def select(
    kind: WordClass, words: Words, inflected: dict[WordClass, set[str]], grammar: fstlib.Morphology
) -> Iterator[tuple[str, Word, str]]:
    """Yield the words to import with their bands, less those that would only mislead."""
    ours = read_entries("*.morph")[kind.lexicon]
    for lemma, word in sorted(words[kind].items()):
        if lemma in ours or len(lemma) == 1 or not STEM.fullmatch(lemma):
            continue
        trusted = word.in_wordnet and (word.spellings is not None or kind is ADVERBS)
        if not trusted and not lemma.isupper() and is_function_word(lemma, grammar):
            continue  # WordNet's noun "in" is an inch, and its name "As" is arsenic
        if kind is NAMES:
            plural = not lemma.isupper() and {lemma, lemma.lower()} & inflected[NOUNS]
            if word.spellings is not None or not plural:  # "Islands" is only a part of names
                yield lemma, word, "Ordinary"  # a capital speaks for a name, whatever its count
        elif lemma in inflected[kind] and not (word.usual and word.in_wordnet):
            if word.in_wordnet and kind is not NOUNS:  # "older" is a word too, but not "things"
                yield lemma, word, "Rare"
        elif kind is ADJECTIVES and lemma in inflected[VERBS]:
            yield lemma, word, band(word.count // 6)  # WordNet counts many participles here
        else:
            yield lemma, word, band(max(word.count, word.spellings is not None))


def band(count: int) -> str:
    return next(name for name, least in BANDS.items() if count >= least)


def write(kind: WordClass, bands: dict[str, list[Entry]]) -> None:
    lines = [
        "# Generated by scripts/import_english.py from lemminflect and WordNet: see ../NOTICE.",
        "# Do not edit. An entry in ../additions.morph replaces the imported lemma.",
        "",
        f"lexicon {kind.lexicon}",
        *(f"    -> {name}{kind.lexicon}" for name in BANDS if bands[name]),
    ]
    for weight, name in enumerate(BANDS, 1):
        if bands[name]:
            heading = f"lexicon {name}{kind.lexicon} -> {kind.continuations[0]} weight {weight}"
            lines += ["", heading, *(f"    {entry}" for entry in bands[name])]
    with replacing(LEXICONS / "imported" / f"{kind.lexicon.lower()}.morph") as file:
        file.write("\n".join([*lines, ""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("lemminflect", type=Path, help="the wheel of lemminflect")
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet's data.noun")
    arguments = parser.parse_args()

    words: Words = {kind: defaultdict(Word) for kind in CLASSES}
    read_wordnet(arguments.wordnet, words)
    read_lemminflect(arguments.lemminflect, words)
    notations = Notations(build_trial_grammar(), words)
    inflected = {kind: inflected_forms(kind, words, notations) for kind in CLASSES}
    for kind in CLASSES:
        bands: dict[str, list[Entry]] = {name: [] for name in BANDS}
        for lemma, word, name in select(kind, words, inflected, notations.grammar):
            bands[name] += notations.entries(lemma, word, kind)
        write(kind, bands)
        print(f"{kind.lexicon}: {sum(map(len, bands.values()))} entries", file=sys.stderr)


if __name__ == "__main__":
    main()
