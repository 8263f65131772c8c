"""AT&T text, as HFST reads and writes it."""

from collections.abc import Iterator

import numpy as np

from fstlib import Morphology

from ..limits import MAX_STATES
from .labelled import Direction, Labelled


def att_lines(
    morphology: Morphology,
    direction: Direction = "analyze",
    *,
    eliminate_flags: bool = False,
    max_states: int = MAX_STATES,
) -> Iterator[str]:
    """The minimal transducer, with a column of weights if it has any."""
    labelled = Labelled.of(morphology, direction, eliminate_flags, max_states).minimal(max_states)
    labelled.check_names("att", "\0\n\r\v\f")
    graph, alphabet = labelled.graph, labelled.alphabet
    names = [name.replace(" ", "@_SPACE_@").replace("\t", "@_TAB_@") for name in labelled.names]
    names[0] = "@0@"
    weighted = labelled.is_weighted
    ends = {
        float(weight): f"\t{np.format_float_positional(weight, trim='-')}\n" if weighted else "\n"
        for weight in np.unique(
            np.concatenate([graph.weight, graph.final, np.zeros(1, np.float32)])
        )
    }
    columns = graph.source, graph.target, graph.input, graph.output, graph.weight
    for source, target, input, output, weight in zip(*(c.tolist() for c in columns), strict=True):
        yield f"{source}\t{target}\t{names[input]}\t{names[output]}{ends[weight]}"
    for unseen in alphabet[~labelled.is_used[alphabet]].tolist():  # only an arc declares a symbol
        yield f"0\t{graph.size}\t{names[unseen]}\t{names[unseen]}{ends[0]}"
    for state in np.flatnonzero(graph.is_final).tolist():
        yield f"{state}{ends[float(graph.final[state])]}"
