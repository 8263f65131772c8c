"""A trigram model beside KenLM's: perplexity, its reading of our ARPA file, and training time.

    python tests/bench/ngrams.py train.txt test.txt --kenlm FOLDER

Both texts have a tokenized sentence a line. FOLDER has KenLM's `lmplz` and `query`.
"""

import argparse
import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from measuring import header, installed, median_seconds, peak_megabytes, row, run


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("train")
    parser.add_argument("test")
    parser.add_argument("--kenlm", type=Path, required=True)
    given = parser.parse_args()
    lm = [installed("morph"), "lm"]

    def kenlm_perplexity(path):
        with open(given.test, "rb") as text:
            command = [given.kenlm / "query", "-v", "summary", path]
            printed = subprocess.check_output(command, stdin=text, stderr=subprocess.DEVNULL)
        return float(printed.split(b"\n")[0].split()[-1])

    with tempfile.TemporaryDirectory() as folder:
        own, arpa, theirs = (f"{folder}/{name}" for name in ("a.mlm", "a.arpa", "kenlm.arpa"))
        jobs = [partial(run, [*lm, "train", given.train, "-o", path]) for path in (own, arpa)]
        lmplz = [given.kenlm / "lmplz", "-o", "3", "-S", "1G", "-T", folder]
        *ours, peer = median_seconds([*jobs, partial(run, lmplz, given.train, theirs)], 3)
        header()
        for name, seconds in zip(("Training", "Training, to ARPA"), ours, strict=True):
            ratio = seconds / peer
            row(
                name, f"{seconds:.1f} s", f"{peer:.1f} s", f"{ratio:.2f} of its time", 2, ratio <= 2
            )
        expected = kenlm_perplexity(theirs)
        printed = subprocess.check_output([*lm, "perplexity", own, given.test, "--json"])
        for name, found in {
            "Perplexity": json.loads(printed)["perplexity"],
            "KenLM's, from our ARPA file": kenlm_perplexity(arpa),
        }.items():
            gap = abs(found / expected - 1)
            row(name, f"{found:.2f}", f"{expected:.2f}", f"{gap:.3%} apart", "1%", gap <= 0.01)
        print(f"\nTraining takes {peak_megabytes([*lm, 'train', given.train, '-o', own]):.0f} MB.")


if __name__ == "__main__":
    main()
