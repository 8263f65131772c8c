"""What a compiled grammar holds."""

from typing import Any

from fstlib import Morphology
from fstlib.container import FORMAT_VERSION

from .export import transducer
from .model import BOUNDARY

_STRATEGIES = {"cells": "two passes", "arcs": "search"}


def summary(morphology: Morphology) -> dict[str, Any]:
    """Its sizes, tags and lookup strategies. Every section is checked on the way."""
    facts, container = morphology.facts, morphology.container
    sizes = {name: len(container[name]) for name in container.names()}
    transducers = {}
    for name in sorted(
        (n.removesuffix(".fst") for n in sizes if n.endswith(".fst")), key=lambda n: ("." in n, n)
    ):
        graph = transducer(morphology, name)
        tables = {
            n.rpartition(".")[2]: size for n, size in sizes.items() if n.rpartition(".")[0] == name
        }
        transducers[name] = {
            "states": graph.size,
            "arcs": len(graph.input),
            "lookup": next((_STRATEGIES[part] for part in tables if part in _STRATEGIES), "none"),
            "table bytes": sum(tables.values()) - tables["fst"],
        }
    return {
        "format version": FORMAT_VERSION,
        "bytes": container.size,
        "language": facts.language,
        **facts.counts,
        "symbols": len(facts.symbols),
        "longer symbols": [name for name in facts.symbols[facts.first_tag :] if name != BOUNDARY],
        "transducers": transducers,
    }
