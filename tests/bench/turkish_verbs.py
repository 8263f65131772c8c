"""Turkish conjugation, measured against itself, against UniMorph and against other analysers.

    python tests/bench/turkish_verbs.py round-trip
    python tests/bench/turkish_verbs.py unimorph tur.dev.gz
    python tests/bench/turkish_verbs.py peers --foma trmorph.fst --command "python zemberek.py"

A peer's command reads a word a line and answers as flookup does: `word TAB analysis`, with `+?` for
no analysis. The forms that count against a figure go to standard error.
"""

import argparse
import gzip
import io
import random
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import fstlib

LEXICONS = Path(__file__).resolve().parents[2] / "lexicons" / "tr"


def verbs(grammar):
    """The lemmas of the lexicons of verbs, from every file that adds to them."""
    found = set()
    for path in LEXICONS.rglob("*.morph"):
        inside = False
        for line in path.read_text(encoding="utf-8").splitlines():
            words = line.partition("#")[0].split()
            if words and not line[0].isspace():
                inside = words[:2] in (["lexicon", "Verbs"], ["lexicon", "PassiveVerbs"])
            elif words and inside and words[0].isalpha():
                found.add(words[0])
    return sorted(verb for verb in found if grammar.conjugate(verb, guess=False))


def share(part, whole):
    return f"{part / whole:.2%} ({part:,} of {whole:,})" if whole else "none"


def round_trip(grammar, given):
    """Each word of a form is analysed alone, and must get its own part of the analysis."""
    lemmas, analyze = verbs(grammar)[:: given.every], grammar.analyze
    checked, forms, lost = set(), 0, 0
    for verb in lemmas:
        for analysis, form in grammar.conjugate(verb):
            forms += 1
            if " " in form:
                analysis, _, particle_analysis = analysis.partition(" ")
                form, _, particle = form.partition(" ")
                if (particle_analysis, particle) not in checked:
                    if particle_analysis in analyze(particle):
                        checked.add((particle_analysis, particle))
                    else:
                        analysis, form = particle_analysis, particle
            if analysis not in analyze(form):
                lost += 1
                print(analysis, form, sep="\t", file=sys.stderr)
    return {"Verbs": f"{len(lemmas):,}", "Forms": f"{forms:,}", "Not analysed back": f"{lost:,}"}


def unimorph_rows(path):
    rows = defaultdict(list)
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if (fields := line.rstrip("\n").split("\t"))[-1].startswith("V;"):
                rows[fields[0]].append((fields[1], fields[2]))
    return rows


def unimorph(grammar, given):
    counts = Counter()
    for lemma, rows in unimorph_rows(given.path).items():
        # UniMorph lists each voice as a verb of its own, and has no other derived stems.
        paradigm = grammar.conjugate(lemma, False, voice="active", ability="no", compound="no")
        if " " in lemma or not paradigm:
            counts["unknown"] += " " not in lemma
            continue
        output = io.BytesIO()
        paradigm.write_to(output, "unimorph")
        ours = {tuple(line.split("\t")[1:]) for line in output.getvalue().decode().splitlines()}
        listed = {form for form, _ in ours}
        counts["known"] += 1
        for form, features in rows:
            kind = "word" if " " not in form else "question" if "INTR" in features else None
            # Tenses with olmak have a further word.
            if kind and form.count(" ") <= 1:
                counts[kind] += 1
                counts[kind, "listed"] += form in listed
                counts[kind, "features"] += (form, features) in ours
                if (form, features) not in ours:
                    fault = "other features" if form in listed else "not listed"
                    print(lemma, form, features, fault, sep="\t", file=sys.stderr)
    figures = {"Verbs known": share(counts["known"], counts["known"] + counts["unknown"])}
    for kind, name in ("word", "One-word forms"), ("question", "Two-word questions"):
        figures[f"{name} listed"] = share(counts[kind, "listed"], counts[kind])
        figures[f"{name} with the same features"] = share(counts[kind, "features"], counts[kind])
    return figures


def sample(grammar, size, seed):
    """One-word forms: a verb at random, then one of its forms at random."""
    chance = random.Random(seed)
    for verb in chance.choices(verbs(grammar), k=size):
        total, form = grammar.conjugate(verb).count(), " "
        while " " in form:
            [(analysis, form)] = islice(
                grammar.conjugate(verb), n := chance.randrange(total), n + 1
            )
        yield analysis, form


def accepted(command, words):
    text = "".join(f"{word}\n" for word in words)
    output = subprocess.run(
        command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout
    answers = (line.split("\t") for line in output.splitlines() if "\t" in line)
    return {word for word, analysis, *_ in answers if not analysis.endswith("+?")}


def peers(grammar, given):
    commands = [["flookup", path] for path in given.foma] + list(map(shlex.split, given.command))
    if not commands:
        sys.exit("name a peer with --foma or --command")
    pairs = list(sample(grammar, given.size, given.seed))
    forms = [form for _, form in pairs]
    known = {shlex.join(command): accepted(command, forms) for command in commands}
    known["any"] = set().union(*known.values())
    for analysis, form in pairs:
        if form not in known["any"]:
            print(analysis, form, sep="\t", file=sys.stderr)
    return {
        f"Accepted by {name}": share(sum(form in words for form in forms), len(forms))
        for name, words in known.items()
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("-g", "--grammar", default="tr")
    measures = parser.add_subparsers(required=True)
    each = measures.add_parser("round-trip", help="analyse every form of every verb")
    each.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth verb")
    each.set_defaults(measure=round_trip)
    each = measures.add_parser("unimorph", help="look for the rows of a UniMorph file")
    each.add_argument("path")
    each.set_defaults(measure=unimorph)
    each = measures.add_parser("peers", help="give a sample of forms to other analysers")
    each.add_argument("--foma", action="append", default=[], metavar="FILE")
    each.add_argument("--command", action="append", default=[])
    each.add_argument("--size", type=int, default=2000)
    each.add_argument("--seed", type=int, default=1)
    each.set_defaults(measure=peers)
    given = parser.parse_args()
    for name, figure in given.measure(fstlib.load(given.grammar), given).items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
