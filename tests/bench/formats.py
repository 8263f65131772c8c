"""Building a lexc or lexd grammar beside HFST, checking the result, and looking words up.

    python tests/bench/formats.py [--without MARKER] [--text FILE] LEXICON... [RULES.twol...]

HFST's time is that of hfst-lexc or lexd, hfst-twolc, hfst-compose-intersect, hfst-invert, and
hfst-fst2fst for each direction. The words are those of a text, or else random words of the grammar.
They are also repeated up to two million; none of the programs remembers an answer.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import peers
from measuring import header, installed, median_seconds, peak_megabytes, row, run, speed_row
from morphc.export import transducer

import fstlib

WORDS, RUNNING = 400_000, 2_000_000


def hfst_build(sources, without, folder):
    rules = [path for path in sources if path.suffix in (".twol", ".twolc")]
    lexicons = [path for path in sources if path not in rules]
    lines = "\n".join(path.read_text("utf-8") for path in lexicons).split("\n")
    kept = (line for line in lines if not any(marker in line for marker in without))
    (folder / "lexicon").write_text("\n".join(kept) + "\n", "utf-8")
    first = (
        "lexd lexicon | hfst-txt2fst" if lexicons[0].suffix == ".lexd" else "hfst-lexc -q lexicon"
    )
    steps = [f"cd {shlex.quote(str(folder))}", "exec 2>/dev/null", f"{first} > 0.hfst"]
    for number, path in enumerate(rules):
        steps += [
            f"hfst-twolc -s {shlex.quote(str(path.resolve()))} -o rules.hfst",
            f"hfst-compose-intersect -1 {number}.hfst -2 rules.hfst -o {number + 1}.hfst",
        ]
    steps += [
        f"mv {len(rules)}.hfst generator.hfst",
        "hfst-fst2fst -O generator.hfst -o generator.hfstol",
        "hfst-invert generator.hfst | hfst-fst2fst -O -o analyser.hfstol",
    ]
    return ["sh", "-ec", "\n".join(steps)]


def random_words(grammar):
    """Distinct words from random walks, which end at every second chance. Flags may reject some."""
    graph, facts = transducer(grammar, "analyze"), grammar.facts
    texts = np.array(["", "", "", *facts.symbols[3 : facts.first_flag]], object)
    random, words = np.random.default_rng(0), {}
    for _ in range(20):
        states, spelt = np.full(WORDS, graph.start), np.full(WORDS, "", object)
        for _ in range(40):
            counts = graph.first[states + 1] - graph.first[states]
            ended = graph.is_final[states] & ((counts == 0) | (random.random(len(states)) < 0.5))
            words |= dict.fromkeys(w for w in spelt[ended] if w and w == w.strip())
            states, spelt, counts = states[~ended], spelt[~ended], counts[~ended]
            arcs = graph.first[states] + random.integers(counts)
            read = np.where(graph.input[arcs] < facts.first_flag, graph.input[arcs], 0)
            states, spelt = graph.target[arcs], spelt + texts[read]
        if len(words) >= WORDS:
            break
    found = list(words)[:WORDS]
    random.shuffle(found)
    return found


def compare_building(name, ours, theirs, factor, repeats):
    seconds, peer = median_seconds([partial(run, ours), partial(run, theirs)], repeats)
    times, ratio = (f"{seconds:.2f} s", f"{peer:.1f} s, HFST"), peer / seconds
    row(f"Building {name}", *times, f"{ratio:.1f}×", f"{factor}×", ratio >= factor)
    mine, other = peak_megabytes(ours), peak_megabytes(theirs)
    most = max(other, 500)
    row("Its memory", f"{mine:,.0f} MB", f"{other:,.0f} MB", "", f"{most:,.0f} MB", mine <= most)


def compare_transducers(compiled, folder):
    att = folder / "ours.att"
    export = "export", "-g", compiled, "--format", "att", "--direction", "generate", "-o", att
    run([installed("morphc"), *export])
    run(["hfst-txt2fst", att, "-o", folder / "ours.hfst"])
    same = not subprocess.call(
        ["hfst-compare", "-q", folder / "ours.hfst", folder / "generator.hfst"]
    )
    row("`hfst-compare`", "", "", "equal" if same else "different", "equal", same)


def compare_analysis(compiled, words, folder):
    source, output = folder / "words.txt", folder / "output.txt"
    source.write_text("".join(f"{word}\n" for word in words), "utf-8")
    command = [installed("morph"), "analyze", "-g", compiled]
    run([*command, "--exact"], source, output)
    ours = peers.answers(output)
    run(["hfst-optimized-lookup", folder / "analyser.hfstol"], source, output)
    theirs = peers.answers(output)
    output.unlink()
    differing = [word for word in dict.fromkeys(words) if ours.get(word) != theirs.get(word)]
    result = f"{len(differing):,} differ"
    row("Words analysed", f"{len(ours):,}", f"{len(theirs):,}", result, "0", not differing)
    for word in sorted(differing, key=len)[:5]:
        print(f"    {word!r}: ours {ours[word] - theirs[word]}, HFST's {theirs[word] - ours[word]}")
    tools = peers.lookups(*peers.convert(compiled, "analyze", folder))
    facts = fstlib.load(compiled).facts
    factor = 5 if facts.first_flag < len(facts.symbols) else 15
    jobs = [partial(run, each, source) for each in (command, *tools.values())]
    for count in dict.fromkeys([len(words), RUNNING]):
        source.write_text("".join(f"{word}\n" for word in islice(cycle(words), count)), "utf-8")
        seconds, *others = median_seconds(jobs, 3 if count < RUNNING else 1)
        times = dict(zip(tools, others, strict=True))
        speed_row(f"Analysing {count:,} words", count, seconds, times, factor)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--without", action="append", default=[])
    parser.add_argument("--text", type=Path)
    parser.add_argument("--factor", type=int, default=3, help="the target for building")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        compiled = folder / "ours.mfst"
        options = [f"--without={marker}" for marker in given.without]
        ours = [installed("morphc"), "build", *given.sources, *options, "-o", compiled]
        quiet = ["sh", "-c", '"$@" 2>/dev/null', "sh", *ours]
        theirs = hfst_build(given.sources, given.without, folder)
        header()
        compare_building(given.sources[0].name, quiet, theirs, given.factor, given.repeats)
        compare_transducers(compiled, folder)
        if given.text:
            words = re.findall(r"\w+(?:'\w+)?|[^\w\s]", given.text.read_text("utf-8"))[:RUNNING]
        else:
            words = random_words(fstlib.load(compiled))
        compare_analysis(compiled, words, folder)


if __name__ == "__main__":
    main()
