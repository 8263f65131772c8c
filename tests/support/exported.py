"""Grammars with any symbols, and what other programs find in their exports."""

import shutil
import subprocess
from collections import defaultdict
from itertools import accumulate

import pynini
import pytest
from morphc import Source, export
from morphc.building import compile_grammar
from morphc.diagnostics import Report
from morphc.model import Entry, Grammar, Lexicon, Name
from morphc.source import Span

import fstlib
from fstlib.container import pack

SPAN = Span(Source("model", "x"), 0, 1)


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def compiled(**lexicons):
    """An entry is (analysis, lexical[, continuation[, weight]]). A side is a row of symbols."""

    def entry(analysis, lexical, continuation=None, weight=0.0):
        following = continuation and Name(continuation, SPAN)
        return Entry(tuple(analysis), tuple(lexical), SPAN, following, weight)

    grammar = Grammar()
    for name, entries in lexicons.items():
        grammar.lexicons[name] = Lexicon(Name(name, SPAN), None, [entry(*e) for e in entries])
    return compile_grammar(grammar, Report())


def with_analyzer(grammar, graph):
    """For exports of arcs that no source gives. Its lookups stay as they were."""
    sections = {name: grammar.container[name].tobytes() for name in grammar.container.names()}
    return fstlib.Morphology.from_bytes(pack(sections | {"analyze.fst": graph.to_bytes()}))


def output(*command, input="", cwd=None):
    data = input.encode()
    return subprocess.check_output(
        list(map(str, command)), input=data, cwd=cwd, timeout=60
    ).decode()


def _looked_up(words, *command):
    found, asked = defaultdict(set), set(words)
    for line in output(*command, input="".join(f"{word}\n" for word in words)).split("\n"):
        if "\t" in line and "+?" not in line:
            word = next(filter(asked.__contains__, accumulate(line.split("\t"), "{}\t{}".format)))
            result = line[len(word) + 1 :]
            found[word].add(result.rpartition("\t")[0] if command[0] == "hfst-lookup" else result)
    return dict(found)


def by_hfst_optimized_lookup(grammar, words, folder, direction="analyze", **settings):
    (folder / "g.hfstol").write_bytes(export.to_hfst(grammar, direction, **settings))
    return _looked_up(words, "hfst-optimized-lookup", folder / "g.hfstol")


def by_hfst_lookup(grammar, words, folder, direction="analyze", **settings):
    (folder / "g.hfstol").write_bytes(export.to_hfst(grammar, direction, **settings))
    return _looked_up(words, "hfst-lookup", "-q", folder / "g.hfstol")


def by_hfst_from_att(grammar, words, folder, direction="analyze", **settings):
    text = "".join(export.att_lines(grammar, direction, **settings))
    output("hfst-txt2fst", "-o", folder / "g.hfst", input=text)
    return _looked_up(words, "hfst-lookup", "-q", folder / "g.hfst")


def by_flookup(grammar, words, folder, direction="analyze", **settings):
    (folder / "g.foma").write_bytes(export.to_foma(grammar, direction, **settings))
    return _looked_up(words, "flookup", folder / "g.foma")


def by_pynini(grammar, words, folder, direction="analyze"):
    """For words whose symbols are single characters."""
    export.to_fst(grammar, direction).write(str(folder / "g.fst"))
    fst = pynini.Fst.read(str(folder / "g.fst"))
    table, found = fst.input_symbols(), defaultdict(set)
    for word in filter(lambda word: all(map(table.member, word)), words):
        line = pynini.Fst()
        line.add_states(len(word) + 1)
        for place, label in enumerate(map(table.find, word)):
            line.add_arc(place, pynini.Arc(label, label, 0, place + 1))
        paths = pynini.compose(line.set_start(0).set_final(len(word)), fst).paths()
        while not paths.done():
            found[word].add("".join(table.find(label) for label in paths.olabels() if label))
            paths.next()
    return dict(found)


def by_us(grammar, words, direction="analyze"):
    found = {word: set(getattr(grammar, direction)(word, exact=True)) for word in words}
    return {word: results for word, results in found.items() if results}


OPTIMIZED = pytest.param(by_hfst_optimized_lookup, marks=needs("hfst-optimized-lookup"))
LOOKUP = pytest.param(by_hfst_lookup, marks=needs("hfst-lookup"))
ATT = pytest.param(by_hfst_from_att, marks=needs("hfst-lookup", "hfst-txt2fst"))
FLOOKUP = pytest.param(by_flookup, marks=needs("flookup"))
BINARIES = [OPTIMIZED, LOOKUP, FLOOKUP]
READERS = [*BINARIES, ATT, by_pynini]
