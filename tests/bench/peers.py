"""HFST and foma, loaded with a transducer that morphc has exported."""

import shutil
from collections import defaultdict
from pathlib import Path

from measuring import installed, run

PROGRAMS = ("hfst-txt2fst", "hfst-fst2fst", "hfst-optimized-lookup", "foma", "flookup")


def missing():
    return [program for program in PROGRAMS if not shutil.which(program)]


def convert(grammar, direction, folder):
    """The transducer in each peer's format. Weights are left out: they only slow the peers."""
    stem = Path(folder) / f"{Path(grammar).stem}-{direction}"
    att, plain, hfst, optimized, foma = (
        stem.with_suffix(s) for s in (".att", ".txt", ".hfst", ".hfstol", ".foma")
    )
    run(
        [
            installed("morphc"),
            "export",
            "-g",
            grammar,
            "--format",
            "att",
            "--direction",
            direction,
            "-o",
            att,
        ]
    )
    rows = [line.split("\t") for line in att.read_text("utf-8").splitlines()]
    text = "".join("\t".join(row[: 4 if len(row) > 2 else 1]) + "\n" for row in rows)
    plain.write_text(text, "utf-8")
    run(["hfst-txt2fst", plain, "-o", hfst])
    run(["hfst-minimize", hfst, "-o", plain])
    run(["hfst-fst2fst", "--optimized-lookup-unweighted", plain, "-o", optimized])
    plain.write_text(text.replace("@_SPACE_@", " "), "utf-8")
    run(
        [
            "foma",
            "-q",
            "-e",
            f"read att {plain}",
            "-e",
            "minimize net",
            "-e",
            f"save stack {foma}",
            "-s",
        ]
    )
    return optimized, foma


def lookups(optimized, foma):
    return {
        "hfst-optimized-lookup": ["hfst-optimized-lookup", "-f", optimized],
        "flookup": ["flookup", "-i", foma],
    }


def answers(path):
    """The results for each item, from lines as flookup prints them."""
    found = defaultdict(set)
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            item, *results = line.rstrip("\n").split("\t")
            if results and not results[-1].endswith("+?"):
                found[item].add(results[0])
    return found


def defined(foma):
    """A file in which foma finds this transducer as `Grammar`."""
    target = foma.with_suffix(".defined")
    run(
        [
            "foma",
            "-q",
            "-e",
            f"load stack {foma}",
            "-e",
            "define Grammar",
            "-e",
            f"save defined {target}",
            "-s",
        ]
    )
    return target


def paradigms(facts, verbs):
    """foma's expression for what `conjugate` lists: a verb, then tags within their bounds."""

    def any_of(symbols):
        return "[" + " | ".join(f'"{symbol}"' for symbol in symbols) + "]"

    tags = facts.symbols[facts.first_tag : facts.first_flag]
    lemmas = " | ".join(f"{{{verb}}}" for verb in verbs)
    inflection = any_of(tag for tag in tags if tag not in facts.quotas or facts.quotas[tag])
    bounds = "".join(f'~[[$"{tag}"]^{most + 1}] .o. ' for tag, most in facts.quotas.items() if most)
    letters = any_of(symbol for symbol in facts.symbols[: facts.first_tag] if symbol.isalpha())
    endings = f'{inflection}* (" " [{inflection} | {letters}]*)'
    return f"regex {bounds}[[{lemmas}] {any_of(facts.verbs)} {endings}] .o. Grammar;"
