"""The sections of a compiled file, made from a grammar's automata."""

import json
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from .automata.network import Network
from .automata.transducers import transducers
from .checks.words import is_endless, report_endless
from .diagnostics import Report
from .tables.characters import character_table, flag_table
from .tables.machine import Symbols
from .tables.strategies import listing_tables, lookup_tables

_ENDLESS = (
    "this grammar has no lexicon, and its rules drop symbols freely, so every word has endless "
    "lexical forms; it can only generate"
)


def start_sections(
    network: Network, facts: dict[str, Any], report: Report, two_pass_bytes: int, pool: Executor
) -> Callable[[], dict[str, bytes]] | None:
    """Start on the tables, whose builder frees the GIL. The result waits for all the sections.

    It is None if a cycle gives endless results, which is reported.
    """
    alphabet = network.alphabet
    symbols = Symbols(alphabet.names, alphabet.first_tag, alphabet.first_flag)
    bounded = {*facts.get("derivation", ()), *facts.get("repeat", ())}
    result = {"characters": character_table(alphabet), "flags": flag_table(alphabet)}
    refusals: dict[str, str] = {}
    endless = False
    tables: dict[str, Future[dict[str, bytes]]] = {}
    for name, transducer in transducers(network):
        direction = name.removeprefix("guess.")
        result[f"{name}.fst"] = transducer.to_bytes()
        if is_endless(network, transducer):
            endless |= bool(network.grammar.lexicons) or direction == "generate"
            refusals[direction] = _ENDLESS
            continue
        # Cutting a word takes longer in Python than any search, so it gets the smaller tables.
        budget = 0 if direction == "segment" else two_pass_bytes
        tables[name] = pool.submit(lookup_tables, transducer, symbols, budget)
        if direction == "generate":
            listing = name.replace("generate", "list")
            tables[listing] = pool.submit(listing_tables, transducer, symbols, bounded)
    if endless:
        report_endless(network, report)
        return None
    grammar = network.grammar
    metadata = {
        "symbols": alphabet.names,
        "first_tag": alphabet.first_tag,
        "first_flag": alphabet.first_flag,
        "facts": facts,
        "refusals": refusals,
        "counts": {
            "lexicons": len(grammar.lexicons),
            "entries": len(network.entries),
            "two-level rules": len(grammar.rules),
            "rewrite rules": len(grammar.rewrites),
        },
    }
    result["metadata"] = json.dumps(metadata, ensure_ascii=False).encode()
    return lambda: (
        result
        | {
            f"{name}.{part}": data
            for name, future in tables.items()
            for part, data in future.result().items()
        }
    )
