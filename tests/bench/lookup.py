"""Lookup beside HFST and foma, on the same exported transducer.

    python tests/bench/lookup.py tr turkish.txt
    python tests/bench/lookup.py en english.txt

The text is any large UTF-8 file in the language. Each comparison first checks that the answers are
equal, with `--exact`, and then times default settings. Run it from an installed copy, on an idle
machine, with hfst, foma, GNU time and the extra `bench`.
"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

import peers
from hfst_optimized_lookup import TransducerFile
from measuring import header, installed, median_seconds, peak_megabytes, row, run, speed_row
from morphc.diagnostics import Report
from morphc.reading import read_grammar, shipped_source

import fstlib

RUNNING, DISTINCT, REPEATS = 2_000_000, 400_000, 5
MORPH = installed("morph")


def word_lists(name, text):
    """Running text; and its distinct words, filled up with the forms of random lemmas."""
    tokens = re.findall(r"\w+(?:['’]\w+)?|[^\w\s]", text)
    random, grammar = Random(0), fstlib.load(name)
    distinct = dict.fromkeys(islice(dict.fromkeys(tokens), DISTINCT))
    lexicons = read_grammar([shipped_source(name)], Report())[0].lexicons.values()
    lemmas = sorted(
        {grammar.facts.lemma("".join(e.analysis)) for each in lexicons for e in each.entries}
    )
    random.shuffle(lemmas)
    for lemma in lemmas:
        forms = [form for _, form in islice(grammar.paradigm(lemma), 3000) if " " not in form]
        distinct |= dict.fromkeys(random.sample(forms, min(len(forms), 12)))
        if len(distinct) >= DISTINCT:
            break
    words = list(distinct)
    random.shuffle(words)
    words = list(dict.fromkeys([*words, *map(str.capitalize, words)]))[:DISTINCT]
    assert len(words) == DISTINCT
    random.shuffle(words)
    return {"running text": list(islice(cycle(tokens), RUNNING)), "distinct words": words}


def compare_processes(work, command, items, tools, folder, factor):
    source, output = folder / "input.txt", folder / "output.txt"
    source.write_text("".join(f"{item}\n" for item in items), "utf-8")
    run([*command, "--exact"], source, output)
    ours = peers.answers(output)
    run(tools["flookup"], source, output)
    assert ours and ours == peers.answers(output), f"{work}: flookup answers otherwise"
    run(tools["hfst-optimized-lookup"], source, output)  # with -f it prints the results alone
    theirs = {line for line in output.read_text("utf-8").splitlines() if not line.endswith("\t+?")}
    assert set().union(*ours.values()) == theirs - {""}, f"{work}: HFST answers otherwise"
    jobs = [partial(run, each, source) for each in (command, *tools.values())]
    output.unlink()  # or the system would be writing it to disk meanwhile
    seconds, *others = median_seconds(jobs, REPEATS)
    speed_row(work, len(items), seconds, dict(zip(tools, others, strict=True)), factor)


def compare_calls(work, grammar, peer, words):
    words = "\n".join(words).split("\n")  # side by side in memory, as when read from a file
    for word in words[:50_000]:
        assert set(grammar.analyze(word, exact=True)) == set(peer.lookup(word)), word

    def seconds(function):
        start = time.perf_counter()
        for word in words:
            function(word)
        return time.perf_counter() - start

    ours, theirs = median_seconds([partial(seconds, f) for f in (grammar.analyze, peer.lookup)], 3)
    speed_row(work, len(words), ours, {"hfst-optimized-lookup package": theirs}, 10)


def compare_listing(name, verbs, foma, folder):
    """foma cuts the paradigms out of the whole transducer, as we do, or gets them ready-made."""
    command, output = [MORPH, "conjugate", "-g", name, *verbs], folder / "output.txt"
    cutting = [
        "foma",
        "-q",
        "-e",
        f"load defined {peers.defined(foma)}",
        "-e",
        peers.paradigms(fstlib.load(name).facts, verbs),
    ]
    ready = folder / "paradigms.foma"
    run([*cutting, "-e", f"save stack {ready}", "-e", f"print pairs > {output}", "-s"])
    theirs = set(output.read_text("utf-8").splitlines())
    run(command, target=output)
    pairs = output.read_text("utf-8").splitlines()
    assert sorted(theirs) == sorted(pairs), "foma lists other pairs"
    printing = ["-e", "print words > /dev/null", "-s"]
    commands = (
        command,
        [*cutting, *printing],
        ["foma", "-q", "-e", f"load stack {ready}", *printing],
    )
    ours, whole, alone = median_seconds([partial(run, each) for each in commands], REPEATS)
    work = f"`morph conjugate`, {len(verbs):,} verb{'s' * (len(verbs) > 1)}, {len(pairs):,} forms"
    speed_row(work, len(pairs), ours, {"foma": whole}, 4)
    if len(pairs) > 1_000_000:
        speed_row(
            "The same, foma given the paradigms ready-made", len(pairs), ours, {"foma": alone}, 4
        )


def compare_start(name, word, analysis, verb):
    items = {
        "analyze": word,
        "generate": analysis,
        "segment": word,
        "lemmatize": word,
        "stem": word,
        "conjugate": verb,
    }
    commands = [
        [sys.executable, "-c", "pass"],
        *([MORPH, c, "-g", name, i] for c, i in items.items()),
    ]
    bare, *times = median_seconds([partial(run, each) for each in commands], 31)
    for command, seconds in zip(items, times, strict=True):
        figures = f"{seconds * 1000:.1f} ms", f"{bare * 1000:.1f} ms, `python -c pass`"
        row(
            f"`morph {command}`, one item",
            *figures,
            f"{seconds / bare:.1f}× as long",
            "at most 4×",
            seconds <= 4 * bare,
        )


def measure_memory(name, words, folder):
    source = folder / "input.txt"
    for times in 1, 10:
        source.write_text("".join(f"{word}\n" for word in words) * times, "utf-8")
        peak = peak_megabytes([MORPH, "analyze", "-g", name], source)
        row(
            f"Memory, {len(words) * times:,} words",
            f"{peak:.0f} MB",
            "",
            "",
            "under 100 MB",
            peak < 100,
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("grammar", choices=("tr", "en"))
    parser.add_argument("text", type=Path)
    given = parser.parse_args()
    name, grammar = given.grammar, fstlib.load(given.grammar)
    lists = word_lists(name, given.text.read_text("utf-8"))
    header()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        analyzers, generators = (peers.convert(name, d, folder) for d in ("analyze", "generate"))
        for kind, words in lists.items():
            command = [MORPH, "analyze", "-g", name]
            compare_processes(
                f"`morph analyze`, {kind}", command, words, peers.lookups(*analyzers), folder, 15
            )
        for kind, words in lists.items():
            compare_calls(
                f"`analyze()`, {kind}", grammar, TransducerFile(analyzers[0]), words[:100_000]
            )
        found = {
            kind: [a for word in words for a in grammar.analyze(word)[:1]]
            for kind, words in lists.items()
        }
        for kind, analyses in found.items():
            command = [MORPH, "generate", "-g", name]
            compare_processes(
                f"`morph generate`, {kind}",
                command,
                analyses,
                peers.lookups(*generators),
                folder,
                3,
            )
        counts = Counter(
            a.lemma for a in found["running text"] if a.tags[:1] == ("Verb",) and a.lemma.isalpha()
        )
        verbs = [verb for verb, _ in counts.most_common(60) if grammar.conjugate(verb, guess=False)]
        for count in 1, 40:
            compare_listing(name, verbs[:count], generators[1], folder)
        word = next(word for word in lists["distinct words"] if grammar.analyze(word))
        compare_start(name, word, grammar.analyze(word)[0], verbs[0])
        measure_memory(name, lists["running text"], folder)


if __name__ == "__main__":
    main()
