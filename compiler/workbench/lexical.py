"""Telling a lexical form, such as a rule's test has, from a word or an analysis."""

import copy
import re

import numpy as np

from ..automata.alphabet import OTHER
from ..automata.graph import Graph, line
from ..automata.matching import matching
from ..automata.words import Words
from ..model import Use, is_letter


def as_lexical_form(network: Words, item: str) -> tuple[Words, Graph] | None:
    """Its paths in the lexicon or else one of its own, with a network that knows their labels."""
    alphabet, words, surface = network.alphabet, network.words, network.surface
    lexical = {*np.unique(words.output).tolist()}
    for step in network.steps:
        lexical |= (
            {symbol for symbol, _ in step.pairs.pairs} if step.pairs and step.pairs.edge else set()
        )
    unwritten = lexical - {*np.unique(surface.output).tolist(), 0, OTHER}
    marks = {
        text: n
        for n in sorted(unwritten)
        if (text := alphabet.spelt([n])) and not is_letter(text) and n < alphabet.first_flag
    }
    longest_first = sorted(marks, key=len, reverse=True)
    pieces = re.findall("|".join([*map(re.escape, longest_first), r"<\w+>", "."]), item)
    tagged = re.search(r"\+[A-Z0-9]", item) or any(len(p) > 1 and p not in marks for p in pieces)
    if tagged or marks.keys().isdisjoint(pieces):
        return None
    analyses = network.columns.analysis[words.input]
    for graph, side in (words, analyses), (surface, surface.output):
        if matching(graph, side, [item], alphabet).is_final.any():
            return None
    known = words.keeping(~network.columns.uses[Use.GUESS_ONLY][words.input])
    if (found := matching(known, known.output, [item], alphabet)).is_final.any():
        return network, found
    symbols = [marks.get(piece) or alphabet.numbers.get(piece, OTHER) for piece in pieces]
    labels = network.labels.identities(symbols)
    network = copy.copy(network)
    network.columns = network.labels.columns()
    return network, line(labels, symbols)
