"""A rewrite rule as a stage: leftmost, longest replacement (after Karttunen 1996).

A word is bracketed, and what stands in brackets is replaced. Two probes mark one match of the rule
in a word. A bracketing is right if each pair of brackets is a match, no longer match starts at an
opening bracket, and, unless the rule is optional, no match starts outside the brackets. So for
`aa -> b`, the word `aaa` is `[aa]a`: in `a[aa]` a match starts at the first letter.
"""

from collections.abc import Sequence

import numpy as np
import pynini

from ..diagnostics import Fault
from ..model import Rewrite
from .alphabet import END, Alphabet
from .expansion import Instance
from .graph import Fst, Graph
from .patterns import Expanded, Leaf, alternatives, leaves
from .regular import (
    Automata,
    Place,
    Term,
    any_of,
    bits,
    both,
    dense,
    fold,
    image,
    mapping,
    mask_of,
    one_of,
    sequence,
)
from .stages import Stage


def compile_rewrite(
    rewrite: Rewrite,
    instances: Sequence[Instance],
    alphabet: Alphabet,
    symbols: Sequence[int],
    max_states: int,
) -> Stage:
    """`symbols` are those that a word may hold."""
    automata, every = Automata(bits, max_states), mask_of(symbols)

    def term(pattern: Expanded, capitals: bool = True) -> Term:
        def leaf_mask(leaf: Leaf) -> int:
            if leaf.paired:
                raise Fault(
                    "a rewrite rule has symbols, not pairs", leaf.span, 'a colon is written ":"'
                )
            if leaf.lexical is None:
                return every
            return mask_of(alphabet.with_capitals(leaf.lexical)[: None if capitals else 1])

        return fold(pattern, leaf_mask, 1 << END)

    from_probe, to_probe, close, *opens = range(len(alphabet), len(alphabet) + 3 + len(instances))
    start, stop, closing = one_of([from_probe]), one_of([to_probe]), one_of([close])
    edge, letter, letters = one_of([END]), one_of(symbols), any_of(symbols)
    plain = [END, close, *symbols, *opens]
    anything = any_of([*plain, from_probe, to_probe])
    outside = sequence(
        edge, letter.copy().union(sequence(one_of(opens), letters, closing)).closure()
    )
    inserts = _inserts(rewrite, [automata.of(term(each.centre, False)) for each in instances])

    wrong, matches, replacements = [], [], []
    for opening, instance in zip(opens, instances, strict=True):
        centre = sequence(start, automata.of(term(instance.centre, False)), stop)
        match = automata.environment(
            Place.of(instance.surroundings, term), centre, (every, 1 << END)
        )
        matches.append(automata.skipping(match, one_of([close, *opens])))
        bracket = sequence(
            any_of(plain), one_of([opening]), start, letters, stop, closing, any_of(plain)
        )
        wrong.append(automata.without(bracket, matches[-1]))
        deleting = mapping((symbol, 0) for symbol in symbols)
        writing = pynini.cross(closing, _replacement(rewrite, instance, alphabet))
        replacements.append(sequence(pynini.cross(one_of([opening]), ""), deleting, writing))
    if inserts:
        wrong.append(sequence(any_of(plain), closing, one_of(opens), any_of(plain)))
        before = automata.without(outside.copy(), automata.minimal(sequence(anything, closing)))
        missed = sequence(before, start, stop, one_of([END, *symbols]), anything)
    else:
        longer = sequence(
            anything,
            one_of(opens),
            start,
            letters,
            closing,
            any_of(plain),
            letter,
            any_of(plain),
            stop,
            anything,
        )
        wrong += [both(longer, match) for match in matches]
        missed = sequence(outside, start, letter, anything)
    if not rewrite.optional:
        wrong += [both(missed, match) for match in matches]

    unprobed = mapping([*((label, label) for label in plain), (from_probe, 0), (to_probe, 0)])
    right = automata.minimal(sequence(outside, edge))
    for words in wrong:
        right = automata.without(right, automata.minimal(both(image(words, unprobed), right)))
    replacing = pynini.union(letter, pynini.cross(edge, ""), *replacements).closure()
    return _stage(Graph.from_fst(pynini.compose(right, replacing)), alphabet, automata, max_states)


def _inserts(rewrite: Rewrite, targets: list[Fst]) -> bool:
    graphs = [Graph.from_fst(target) for target in targets]
    if any(END in graph.input for graph in graphs):
        raise Fault("the edge of the word belongs in the context", rewrite.target.span)
    empty = [graph.is_final[graph.start] for graph in graphs]
    if any(empty) and any(len(graph.input) for graph in graphs):
        raise Fault(
            "this matches both symbols and nothing",
            rewrite.target.span,
            "an insertion needs a rule of its own",
        )
    return any(empty)


def _replacement(rewrite: Rewrite, instance: Instance, alphabet: Alphabet) -> Fst:
    assert instance.replacement is not None
    rows = alternatives(instance.replacement)
    if not rows or any(
        leaf.paired or leaf.lexical is None for leaf in leaves(instance.replacement)
    ):
        raise Fault(
            "a replacement is some symbols, `0`, or a choice of those", rewrite.replacement.span
        )
    return pynini.union(
        *(
            sequence(*(one_of([alphabet.numbers[str(leaf.lexical)]]) for leaf in row))
            for row in rows
        )
    )


def _stage(transducer: Graph, alphabet: Alphabet, automata: Automata, max_states: int) -> Stage:
    """Read a transducer as an acceptor of its pairs."""
    size = len(alphabet)
    inputs = np.where((transducer.input == END) | (transducer.input >= size), 0, transducer.input)
    codes, labels = np.unique(
        np.append(0, inputs.astype(np.int64) * size + transducer.output), return_inverse=True
    )
    acceptor = automata.minimal(transducer.relabelled(labels[1:], labels[1:]).to_fst())
    pairs = [divmod(code, size) for code in codes[1:].tolist()]
    return Stage(pairs, [dense(acceptor, range(1, len(codes)))], size, max_states)
