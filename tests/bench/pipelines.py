"""The speed of exports and of running text, beside HFST and foma. Whole processes are timed.

python tests/bench/pipelines.py tr turkish.txt
"""

import re
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import header, installed, median_seconds, peak_megabytes, run, speed_row

TEXT_BYTES = 3_000_000


def exports(grammar, folder):
    """The peers start from AT&T text, which is written beforehand."""
    export = [installed("morphc"), "export", "-g", grammar, "--format"]
    att, plain = folder / "g.att", folder / "plain.att"
    run([*export, "att", "-o", att])
    plain.write_text(att.read_text("utf-8").replace("@_SPACE_@", " "), "utf-8")
    convert = 'hfst-txt2fst "$0" | hfst-fst2fst -w -o "$1"'
    save = ["-e", f"read att {plain}", "-e", f"save stack {folder / 'peer.foma'}"]
    for format, peer, command in (
        ("hfst", "hfst-txt2fst and hfst-fst2fst", ["sh", "-c", convert, att, folder / "peer.hfst"]),
        ("foma", "foma", ["foma", "-q", *save, "-s"]),
    ):
        ours = [*export, format, "-o", folder / f"g.{format}"]
        mine, other = median_seconds([partial(run, ours), partial(run, command)], 9)
        speed_row(f"`export --format {format}`", 1, mine, {peer: other}, 2)


def streams(grammar, source, folder):
    """hfst-proc gets the transducer as HFST converts it, and leaves lemmas in their own case."""
    with open(source, "rb") as file:
        text = file.read(TEXT_BYTES).rpartition(b"\n")[0].decode() + "\n"
    # In an address, hfst-proc follows each mixture of capitals, until it runs out of memory.
    text = re.sub(r"\S*(?:://|www\.|@)\S*", "", text)
    plain, escaped = folder / "plain.txt", folder / "escaped.txt"
    plain.write_text(text, "utf-8")
    escaped.write_text(re.sub(r"[][{}^$/\\@<>]", r"\\\g<0>", text), "utf-8")
    words = len(text.split())
    analyze = [installed("morph"), "analyze", "-g", grammar, "--format"]
    for format, given, option in ("apertium", escaped, "--apertium"), ("cg", plain, "--cg"):
        peer = ["hfst-proc", "-q", "-w", option, folder / "peer.hfst"]
        jobs = [partial(run, [*analyze, format], given), partial(run, peer, escaped)]
        mine, other = median_seconds(jobs, 3)
        work = f"`analyze --format {format}`, {words:,} words"
        speed_row(work, words, mine, {"hfst-proc": other}, 2)
    print(f"\nPeak memory on the whole text: {peak_megabytes([*analyze, 'cg'], source):.0f} MB")


def main(grammar, text):
    header()
    with TemporaryDirectory() as name:
        exports(grammar, Path(name))
        streams(grammar, text, Path(name))


if __name__ == "__main__":
    main(*sys.argv[1:])
