"""Reading a transducer that another program compiled: AT&T text, or OpenFst's or HFST's binary."""

import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable

import numpy as np

from ...automata.alphabet import END, OTHER, RESERVED, UNKNOWN
from ...automata.graph import Graph
from ...diagnostics import Fault
from ...model import BOUNDARY, FLAG, NOTHING, Transducer, is_letter
from ...source import Source, Span

OPENFST_MAGIC, HFST_MAGIC = b"\xd6\xfd\xb2\x7e", b"HFST\0"
_NAMES = {
    **dict.fromkeys(("@0@", "@_EPSILON_SYMBOL_@", "<eps>", "<epsilon>"), NOTHING),
    "@_SPACE_@": " ",
    "@_TAB_@": "\t",
    "@_COLON_@": ":",
    "<space>": " ",
    "<SPACE>": " ",
}
# OpenFst may crash on a damaged file, and prints its own messages, so it reads in another process.
_CONVERT = """
import json, sys, pywrapfst
fst = pywrapfst.Fst.read_from_string(sys.stdin.buffer.read())
if fst.arc_type() != "standard":
    fst = pywrapfst.arcmap(fst, map_type="to_std")
tables = [table and dict(table) for table in (fst.input_symbols(), fst.output_symbols())]
fst = pywrapfst.convert(fst, "vector").set_input_symbols(None).set_output_symbols(None)
assert fst.verify()
sys.stdout.buffer.write(json.dumps(tables).encode() + b"\\n")
sys.stdout.buffer.write(pywrapfst.convert(fst, "const").write_to_string())
"""


def read_att(source: Source) -> Transducer:
    """Transducers that `--` separates are joined, as lt-print's sections are."""
    symbols = {NOTHING: 0}
    states: dict[tuple[int, int], int] = {}
    arcs: list[tuple[int, int, int, int, float]] = []
    finals: dict[int, float] = {}
    section, started = 0, False
    tabbed = "\t" in source.text
    lttoolbox = "\tε\t" in source.text and not re.search("@0@|@_EPSILON_SYMBOL_@|<eps", source.text)
    for number, line in enumerate(source.text.split("\n")):
        fields = line.rstrip("\t").split("\t") if tabbed and line.strip() else line.split()
        fields = [field.strip(" ") or field[:1] for field in fields]  # a space may be a symbol
        if len(fields) in (2, 5, 6) and fields[-1] == " ":
            fields.pop()
        if fields == ["--"]:
            section, started = section + 1, False
        elif fields:
            try:
                weight = float(fields.pop()) if len(fields) in (2, 5) else 0.0
                ends = [states.setdefault((section, int(f)), len(states) + 1) for f in fields[:2]]
                if len(fields) > 4 or not abs(weight) < 1e30:
                    raise ValueError
            except ValueError:
                span = Span(source, source.line_starts[number], source.line_starts[number + 1] - 1)
                shape = (
                    "write `from TAB to TAB input TAB output`, or a final state, then any weight"
                )
                raise Fault("this line of AT&T text is not understood", span, shape) from None
            if not started:
                arcs.append((0, ends[0], 0, 0, 0))
                started = True
            if len(fields) == 1:
                finals[ends[0]] = weight
            else:
                input, output = (
                    symbols.setdefault(f, len(symbols)) for f in (fields[2], fields[-1])
                )
                arcs.append((ends[0], ends[1], input, output, weight))
    span = Span(source, 0, max(source.text.find("\n"), 1))
    if not finals:
        raise Fault("this AT&T text has no final state", span)
    final = np.full(len(states) + 1, np.inf)
    final[list(finals)] = list(finals.values())
    start, target, inputs, outputs, weights = np.array(arcs).T
    names = [NOTHING if lttoolbox and name == "ε" else name for name in symbols]
    return _transducer(Graph.of(0, final, start, inputs, outputs, target, weights), names, span)


def read_binary(data: bytes, name: str) -> Transducer:
    span = Span(Source(name, "(a compiled transducer)"), 0, 1)
    if data.startswith(HFST_MAGIC):
        data = data[8 + int.from_bytes(data[5:7], "little") :]
    if not data.startswith(OPENFST_MAGIC):
        advice = "turn it into AT&T text, with hfst-fst2txt or foma's `write att`"
        raise Fault(f"{name} holds no transducer in OpenFst's form; {advice}", None)
    if HFST_MAGIC in data and b"\0version\0" in data:
        raise Fault(f"{name} holds several transducers; give the rules as their source", None)
    try:
        done = subprocess.run(
            [sys.executable, "-c", _CONVERT], input=data, capture_output=True, check=True
        )
    except subprocess.CalledProcessError:
        raise Fault(f"{name} is damaged, or of a kind that OpenFst cannot read", None) from None
    header, _, body = done.stdout.partition(b"\n")
    graph, tables = Graph.from_bytes(body), json.loads(header)
    symbols = {NOTHING: 0}
    sides = []
    for labels, table in (graph.input, tables[0]), (graph.output, tables[1] or tables[0]):
        used, which = np.unique(labels, return_inverse=True)
        known = _symbols(used.tolist(), table, name)
        sides.append(np.array([symbols.setdefault(s, len(symbols)) for s in known], int)[which])
    for table in filter(None, tables):  # these are not among the unknown symbols
        for symbol in (s for s in table.values() if s not in (BOUNDARY, RESERVED[END])):
            symbols.setdefault(symbol, len(symbols))
    return _transducer(graph.relabelled(*sides), symbols, span)


def _symbols(labels: list[int], table: dict[str, str] | None, name: str) -> list[str]:
    """Without a table, a label is a character's code, as pynini has it."""
    if table:
        if missing := [label for label in labels if label and str(label) not in table]:
            raise Fault(f"the symbol table of {name} lacks the label {missing[0]}", None)
        return [table[str(label)] if label else NOTHING for label in labels]
    if any(0 < n < 32 or 0xD800 <= n <= 0xDFFF or n >= 0xF0000 for n in labels) or (
        127 < max(labels, default=0) < 256 and any(127 < n < 192 for n in labels)
    ):
        advice = "attach symbol tables with fstsymbols, or compile it with `token_type='utf8'`"
        raise Fault(
            f"{name} has no symbol tables, and its labels are no characters; {advice}", None
        )
    return [chr(label) if label else NOTHING for label in labels]


def _transducer(graph: Graph, names: Iterable[str], span: Span) -> Transducer:
    """An unknown symbol that is paired with another symbol is OTHER."""
    plain = (_NAMES.get(name, name.replace("@_SPACE_@", " ")) for name in names)
    symbols = [unicodedata.normalize("NFC", name) for name in plain]
    if UNKNOWN in symbols:
        unknown, other = symbols.index(UNKNOWN), len(symbols)
        symbols.append(RESERVED[OTHER])
        alone = graph.input != graph.output
        graph = graph.relabelled(
            *(np.where(alone & (s == unknown), other, s) for s in (graph.input, graph.output))
        )
    return Transducer(graph, tuple(symbols), span)


def reads_words(transducer: Transducer) -> bool | None:
    """Whether its input is the surface, by the side that has the tags. None if that is unclear."""
    tags = np.array(
        [
            len(s) > 1 and not (s.startswith("@_") or FLAG.fullmatch(s) or is_letter(s))
            for s in transducer.symbols
        ]
    )
    inputs, outputs = (
        np.count_nonzero(tags[np.unique(side)])
        for side in (transducer.graph.input, transducer.graph.output)
    )
    return True if outputs >= 3 * inputs else False if inputs >= 3 * outputs else None
