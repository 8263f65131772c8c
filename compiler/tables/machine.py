"""A transducer whose arcs read a character and write a text, and whose paths end in END."""

from dataclasses import dataclass, replace

import numpy as np

from fstlib.morphology import SEGMENT_BREAK

from ..automata.alphabet import END, OTHER, RESERVED, UNKNOWN
from ..automata.graph import Graph, Mask
from ..model import BOUNDARY, is_letter


@dataclass(frozen=True)
class Symbols:
    """The numbered symbols of a compiled grammar."""

    names: list[str]
    first_tag: int
    first_flag: int


@dataclass(frozen=True, eq=False)
class Machine:
    """An arc's output is an index into `texts`, or OTHER for the character that it reads."""

    graph: Graph
    texts: list[bytes]
    symbols: Symbols

    @classmethod
    def of(cls, transducer: Graph, symbols: Symbols) -> "Machine":
        names = symbols.names
        unknown = names.index(UNKNOWN) if UNKNOWN in names else -1
        graph = transducer.ending(END)
        outputs = np.where(graph.output < symbols.first_flag, graph.output, 0)
        outputs[outputs == END] = 0
        outputs[(outputs == OTHER) & (graph.input != OTHER)] = len(names)
        special = {BOUNDARY: SEGMENT_BREAK, **dict.fromkeys(RESERVED, "")}
        texts = [special.get(name, name).encode() for name in (*names, UNKNOWN)]
        inputs = np.where(graph.input == unknown, OTHER, graph.input)
        return cls(graph.relabelled(inputs, outputs), texts, symbols)

    @property
    def flagged(self) -> Mask:
        return self.graph.input >= self.symbols.first_flag

    @property
    def silent(self) -> Mask:
        return np.asarray((self.graph.input == 0) | self.flagged)

    def spelt_out(self, tags: bool = True) -> "Machine":
        """With each longer symbol read letter by letter, or without `tags` only those such as `sh`.

        Input needs no tokenizer then, and none can err.
        """
        graph, names = self.graph, self.symbols.names
        tagged = (graph.input >= self.symbols.first_tag) & ~self.flagged
        if not tags:
            tagged &= np.array([is_letter(name) for name in names])[graph.input]
        if not tagged.any():
            return self
        numbers = {name: number for number, name in enumerate(names)}
        size, inputs, targets = graph.size, graph.input.copy(), graph.target.copy()
        sources: list[np.ndarray] = []
        letters, ends = [], []
        for tag in np.unique(graph.input[tagged]).tolist():
            arcs = np.flatnonzero(graph.input == tag)
            last, shared = np.unique(graph.target[arcs], return_inverse=True)
            for letter in names[tag][:0:-1]:
                sources.append(size + np.arange(len(last)))
                letters.append(np.full(len(last), numbers[letter]))
                ends.append(last)
                last, size = sources[-1], size + len(last)
            inputs[arcs], targets[arcs] = numbers[names[tag][0]], last[shared]
        nothing = np.zeros(size - graph.size)
        longer = Graph.of(
            graph.start,
            np.concatenate([graph.final, nothing + np.inf]),
            np.concatenate([graph.source, *sources]),
            np.concatenate([inputs, *letters]),
            np.concatenate([graph.output, nothing]),
            np.concatenate([targets, *ends]),
            np.concatenate([graph.weight, nothing]),
        )
        return replace(self, graph=longer)

    def shortened(self) -> "Machine":
        """With each run of silent arcs that offers no choice joined to the arcs before it."""
        graph, texts = self.graph, list(self.texts)
        outputs, weights, targets = graph.output.copy(), graph.weight.copy(), graph.target.copy()
        own = np.minimum(graph.first[:-1], len(targets) - 1)
        passing = np.diff(graph.first) == 1
        passing[passing] = graph.input[own[passing]] == 0
        while len(arcs := np.flatnonzero(passing[targets] & (outputs != OTHER))):
            following = own[targets[arcs]]
            joined, which = np.unique(
                outputs[arcs].astype(np.int64) << 32 | outputs[following], return_inverse=True
            )
            outputs[arcs] = len(texts) + which
            texts += [texts[code >> 32] + texts[code & 0xFFFFFFFF] for code in joined.tolist()]
            weights[arcs] += weights[following]
            targets[arcs] = targets[following]
        shorter = replace(graph, output=outputs, weight=weights, target=targets).trimmed()
        return replace(self, graph=shorter, texts=texts)
