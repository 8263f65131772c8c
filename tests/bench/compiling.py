"""The time and memory of building the shipped grammars, and Turkish with ten times its entries.

python tests/bench/compiling.py
"""

import tempfile
from functools import partial
from pathlib import Path
from random import Random

from measuring import header, installed, median_seconds, peak_megabytes, row, run
from morphc.diagnostics import Report
from morphc.reading import read_grammar


def enlarged(times):
    """Turkish with invented nouns, each the start of one real stem and the end of another."""
    lexicons = read_grammar(["tr"], Report())[0].lexicons
    known = {"".join(entry.analysis) for each in lexicons.values() for entry in each.entries}
    stems = sorted(stem for stem in known if stem.isalpha() and stem.islower() and len(stem) > 5)
    wanted = (times - 1) * sum(len(each.entries) for each in lexicons.values())
    random, invented = Random(0), set()
    while len(invented) < wanted:
        stem = random.choice(stems)[:4] + random.choice(stems)[-4:]
        if stem not in known and set(stem) & set("aeıioöuü"):
            invented.add(stem)
    return "include tr\nlexicon Nouns\n" + "".join(f"    {stem}\n" for stem in sorted(invented))


def measure(source, folder, repeats):
    command = [installed("morphc"), "build", source, "-o", folder / "built.mfst"]
    return median_seconds([partial(run, command)], repeats)[0], peak_megabytes(command)


def main():
    header()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        seconds, peak = measure("en", folder, 3)
        row("Building English", f"{seconds:.1f} s, {peak:,.0f} MB", "", "", "", True)
        usual, peak = measure("tr", folder, 3)
        figures = f"{usual:.1f} s, {peak:,.0f} MB"
        row("Building Turkish", figures, "", "", "about 5 s, 1 GB", usual < 5.5 and peak < 1000)
        (folder / "large.morph").write_text(enlarged(10), "utf-8")
        seconds, peak = measure(folder / "large.morph", folder, 1)
        figures, growth = f"{seconds:.1f} s, {peak:,.0f} MB", f"{seconds / usual:.1f}× as long"
        row(
            "The same with ten times the entries", figures, "", growth, "10×", seconds <= 10 * usual
        )


if __name__ == "__main__":
    main()
