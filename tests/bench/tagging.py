"""The tagger's speed beside its peer's, from raw text: akana for Turkish, and spaCy for English.

    python tests/bench/tagging.py tr turkish.txt
    python tests/bench/tagging.py en english.txt

The text has a paragraph a line, and should not repeat itself. Every run is a new process, so it
starts with no word remembered. spaCy needs its model en_core_web_sm.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from measuring import ENVIRONMENT, header, installed, median_seconds, peak_megabytes, row, run

# Each program loads, tags the lines of a file, and prints the seconds that the tagging took.
TIMED = """
import sys, time
{}
lines = open(sys.argv[1], encoding="utf-8").read().splitlines()
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""
OURS = "import fstlib; g = fstlib.load('{}'); g.tagger", "for line in lines: g.tag_text(line)"
PEERS = {
    "tr": (
        "akana",
        3,
        "import akana; tagger = akana.Disambiguator()",
        "for line in lines: tagger.disambiguate(akana.tokenize_words(line))",
    ),
    "en": (
        "spaCy",
        20,
        "import spacy; nlp = spacy.load('en_core_web_sm', exclude=['parser', 'ner'])",
        "for _ in nlp.pipe(lines): pass",
    ),
}


def timed(steps, path):
    command = [sys.executable, "-c", TIMED.format(*steps), path]
    return float(subprocess.check_output(command, env=ENVIRONMENT))


def tokens_in(language, path):
    command = [installed("morph"), "tag", "-g", language, "--format", "tagged", path]
    return len(subprocess.check_output(command).split())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("language", choices=PEERS)
    parser.add_argument("text", type=Path)
    given = parser.parse_args()
    name, factor, *peer = PEERS[given.language]
    ours = OURS[0].format(given.language), OURS[1]
    tag = [installed("morph"), "tag", "-g", given.language]
    with tempfile.TemporaryDirectory() as folder:
        small, line = Path(folder, "small.txt"), Path(folder, "line.txt")
        with given.text.open(encoding="utf-8") as file:
            small.write_text("".join(file.readlines(700_000)), "utf-8")
        line.write_text(small.read_text("utf-8")[:80], "utf-8")
        few, many = (tokens_in(given.language, path) for path in (small, given.text))
        jobs = {
            "the peer": (few, partial(timed, peer, small)),
            f"`tag`, {many:,} tokens": (many, partial(run, [*tag, given.text])),
            "The same on one core": (many, partial(run, [*tag, "-j", "1", given.text])),
            "The same from Python": (many, partial(timed, ours, given.text)),
            f"From Python, {few:,} tokens": (few, partial(timed, ours, small)),
        }
        seconds = median_seconds([job for _, job in jobs.values()], 3)
        rates = {work: jobs[work][0] / took for work, took in zip(jobs, seconds, strict=True)}
        theirs = rates.pop("the peer")
        header()
        for work, rate in rates.items():
            figures = f"{rate / 1000:,.0f}k/s", f"{theirs / 1000:,.0f}k/s, {name}"
            row(work, *figures, f"{rate / theirs:.1f}×", f"{factor}×", rate >= factor * theirs)
        starts = [*tag, line], [sys.executable, "-c", TIMED.format(*peer), line]
        own, other = median_seconds([partial(run, each) for each in starts], 5)
        figures = f"{own:.2f} s", f"{other:.2f} s, {name}", f"{other / own:.1f}×"
        row("Start-up and one sentence", *figures, "0.2 s", own < 0.2)
    megabytes = peak_megabytes([*tag, given.text])
    print(f"\n{os.cpu_count()} cores; the largest process takes {megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
