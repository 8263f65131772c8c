"""The transducers of a compiled grammar, read off the graph of its words at the surface."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..model import Use
from .graph import Graph
from .network import Network


def transducers(network: Network) -> Iterator[tuple[str, Graph]]:
    """By name, as each is ready. Those for `generate` read analyses, and the others read words."""
    surface, uses = network.surface, network.columns.uses
    guesses = uses[Use.GUESS_ONLY][surface.input]
    parts = {"": surface.keeping(~guesses)}
    if guesses.any():
        parts["guess."] = surface.passing(guesses)
    for prefix, words in parts.items():
        analyzer = _analyzer(network, words)
        yield f"{prefix}analyze", analyzer
        variants = uses[Use.ANALYSIS_ONLY][words.input]
        generator = _analyzer(network, words.keeping(~variants)) if variants.any() else analyzer
        yield f"{prefix}generate", generator.inverted()
        yield f"{prefix}segment", _segmenter(network, words)


def _letters(network: Network, words: Graph) -> np.ndarray:
    """What each arc reads: its surface, with a boundary that stays as `+`, or its flag."""
    alphabet = network.alphabet
    lexical = network.columns.lexical[words.input]
    letters = np.where(words.output == alphabet.boundary, alphabet.numbers["+"], words.output)
    return np.where(lexical >= alphabet.first_flag, lexical, letters)


def _analyzer(network: Network, words: Graph) -> Graph:
    weighted = replace(words, weight=network.columns.weight[words.input])
    labelled = weighted.relabelled(_letters(network, words), network.columns.analysis[words.input])
    return labelled.minimal(network.max_states)


def _segmenter(network: Network, words: Graph) -> Graph:
    """It writes the word, with a boundary before whatever a boundary has become."""
    letters = _letters(network, words)
    cut = network.columns.lexical[words.input] == network.alphabet.boundary
    middles = words.size + np.arange(np.count_nonzero(cut))
    targets = words.target.copy()
    targets[cut] = middles
    return Graph.of(
        words.start,
        np.concatenate([words.final, np.full(len(middles), np.inf)]),
        np.concatenate([words.source, middles]),
        np.concatenate([np.where(cut, 0, letters), letters[cut]]),
        np.concatenate([np.where(cut, network.alphabet.boundary, letters), letters[cut]]),
        np.concatenate([targets, words.target[cut]]),
        np.concatenate([network.columns.weight[words.input], np.zeros(len(middles))]),
    ).minimal(network.max_states)
